-- One tick's thinking: what Classic has looked at, and how it draws and gives orders. It looks at nothing until
-- a task asks, and at nothing twice.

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
---@field projects? Project[] Use `Turn.projects_of`.

---What a unit has been told to build or produce, and has not yet placed or delivered.
---@class Project
---@field kind Kind
---@field order Order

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

---@return Piece[]
function Turn:own()
  if not self.own_pieces then
    local pieces = {}
    for _, unit in ipairs(me:units()) do
      -- @quirk A passenger is forgotten until it is unloaded, and counts towards no limit.
      if not unit.carried then
        pieces[#pieces + 1] =
          { unit = unit, kind = kinds[unit.type_index], finished = unit.finished, squad = unit.squad }
      end
    end
    self.own_pieces = pieces
  end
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
---@return Piece[]
function Turn:members(squad)
  local own, members = self:own(), {}
  for index = 1, #own do
    local piece = own[index]
    if piece.squad == squad and piece.finished then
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

---@param piece Piece
---@return Project[]
function Turn.projects_of(piece)
  if not piece.projects then
    piece.projects = {}
    for _, order in ipairs(piece.unit.orders) do
      if order.kind == "build" or order.kind == "queue" then
        table.insert(piece.projects, { kind = kinds[order.parameter_1], order = order })
      end
    end
  end
  return piece.projects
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
function Turn.assign(pieces, squad)
  Turn.order(pieces, function(group) me:assign(group, squad) end)
end

return Turn
