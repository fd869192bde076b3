-- One tick's thinking: what Classic has looked at, and how it draws and gives orders. It looks at nothing until
-- a task asks.

local kinds = require("kinds")
local point = require("point")

local LARGEST_GROUP = 10000
local PLAYER_COUNT = #me:players()

---A unit, as it was when the tick began.
---@class Piece
---@field unit Unit
---@field kind Kind
---@field finished? boolean Of the seat's own.
---@field squad? integer Likewise.
---@field place? Point Use `Turn.place_of`.

---@class Turn
---@field tick integer
---@field private own_pieces? Piece[]
---@field private enemy_pieces? Piece[]
local Turn = {}
Turn.__index = Turn

---Whether these are this build's own files in a seat of the server's, or a shadow.
Turn.PRIVILEGED = brain.shared_random ~= nil

---@return Turn
function Turn.new()
  return setmetatable({ tick = me.tick }, Turn)
end

---From 0 up to but not including the bound.
---@param bound integer
---@return integer
function Turn.random(bound)
  if Turn.PRIVILEGED then
    return brain.shared_random(bound)
  end
  return brain.random(bound) - 1
end

---@param unit Unit One of the seat's.
---@return Piece
function Turn.piece_of(unit)
  return { unit = unit, kind = kinds[unit.type_index], finished = unit.finished, squad = unit.squad }
end

---Passengers are left out.
---@param listed Unit[]
---@param quality? string
---@return Piece[]
local function pieces_of(listed, quality)
  local pieces = {}
  for index = 1, #listed do
    local unit = listed[index]
    if (not quality or kinds[unit.type_index][quality]) and not unit.carried then
      pieces[#pieces + 1] = Turn.piece_of(unit)
    end
  end
  return pieces
end

---@return Piece[]
function Turn:own()
  self.own_pieces = self.own_pieces or pieces_of(me:units())
  return self.own_pieces
end

---@return Piece[]
function Turn:enemies()
  if not self.enemy_pieces then
    local hostile, pieces = {}, {}
    for player = 0, PLAYER_COUNT - 1 do
      hostile[player] = not me:allied(player)
    end
    for _, unit in ipairs(game.units:list()) do
      if hostile[unit.owner] and not unit.carried then
        pieces[#pieces + 1] = { unit = unit, kind = kinds[unit.type_index] }
      end
    end
    self.enemy_pieces = pieces
  end
  return self.enemy_pieces
end

---The finished units that were in the squad when the tick began.
---@param squad integer
---@param quality? string A field of `Kind` that they must have.
---@return Piece[]
function Turn:members(squad, quality)
  local own, members = self.own_pieces or pieces_of(me:squad(squad), quality), {}
  for index = 1, #own do
    local piece = own[index]
    if piece.squad == squad and piece.finished and (not quality or piece.kind[quality]) then
      members[#members + 1] = piece
    end
  end
  return members
end

---@param quality string A field of `Kind`.
---@return boolean
function Turn:owns_any(quality)
  for _, piece in ipairs(self:own()) do
    if piece.kind[quality] then
      return true
    end
  end
  return false
end

---@param piece Piece
---@return Point
function Turn.place_of(piece)
  piece.place = piece.place or { x = piece.unit.x:raw(), z = piece.unit.z:raw() }
  return piece.place
end

---What a unit has been told to build or produce, and has not yet placed or delivered.
---@param unit Unit
---@return Order[]
function Turn.projects_of(unit)
  local orders = unit.orders
  for index = #orders, 1, -1 do
    if orders[index].kind ~= "build" and orders[index].kind ~= "queue" then
      table.remove(orders, index)
    end
  end
  return orders
end

---Calls `give` with the pieces as one group, so that they keep formation; not at all if there are none.
---@param pieces Piece[]
---@param give fun(group: Group)
function Turn.order(pieces, give)
  for first = 1, #pieces, LARGEST_GROUP do
    local group = {}
    for index = first, math.min(first + LARGEST_GROUP - 1, #pieces) do
      group[#group + 1] = pieces[index].unit
    end
    give(brain.group(group))
  end
end

---@param pieces Piece[]
---@param how "move"|"attack_move"|"patrol"
---@param place Point
function Turn.send(pieces, how, place)
  Turn.order(pieces, function(group) group[how](group, point.position(place)) end)
end

---@param pieces Piece[]
---@param squad integer
function Turn:assign(pieces, squad)
  self:own() -- The API shows an assignment at once, but the other tasks of this tick must not see it.
  Turn.order(pieces, function(group) me:assign(group, squad) end)
end

return Turn
