// Picks a unit type's look from what it is and does, never from its name, so that any ruleset can be drawn.
import type { Scenery, Scenery_UnitType as Type } from "../../generated/games/frontline/v1/scenery_pb";
import { AIR_DESIGNS, SEA_DESIGNS } from "./air_and_sea_designs";
import { LAND_DESIGNS, soldierWith } from "./land_designs";
import type { Design } from "./pen";
import { STRUCTURE_DESIGNS } from "./structure_designs";

const HEAVY_RADIUS = 12;
const LONG_GUN_RANGE = 200;
const LARGE_SHIP_RADIUS = 20;
const LOW_RADAR_FLOOR = 100;
const LONG_RADAR_PATCHES = 8;
const SMALL_FOOTPRINT = 2;
const LOOKOUT_SIGHT = 400;

function traitsOf(type: Type, scenery: Scenery) {
  const weapons = type.weapons.flatMap((weapon) => scenery.weapons[weapon] ?? []);
  const has = (kind: string) => weapons.some((weapon) => weapon.kind === kind);
  return {
    is: (category: string) => type.categories.includes(category),
    armed: weapons.length > 0,
    shells: has("shell"),
    missiles: has("missile"),
    groundMissiles: weapons.some((weapon) => weapon.kind === "missile" && weapon.hitsGround),
    onlyAntiAir: weapons.length > 0 && weapons.every((weapon) => !weapon.hitsGround),
    antiAir: weapons.some((weapon) => weapon.hitsAir),
    longGun: weapons.some((weapon) => weapon.splash === 0 && weapon.range >= LONG_GUN_RANGE),
    launcher: weapons.some((weapon) => weapon.splash > 0 && weapon.kind !== "shell"),
    widestSplash: Math.max(0, ...weapons.map((weapon) => weapon.splash)),
    products: type.builds.flatMap((product) => scenery.unitTypes[product] ?? []),
  };
}
type Traits = ReturnType<typeof traitsOf>;

function walker(type: Type, traits: Traits): Design {
  if (traits.is("scout")) return LAND_DESIGNS.lightWalker;
  if (traits.is("artillery")) return LAND_DESIGNS.gunWalker;
  return type.radius > HEAVY_RADIUS ? LAND_DESIGNS.juggernaut : LAND_DESIGNS.strider;
}

function ground(type: Type, traits: Traits): Design {
  const designs = LAND_DESIGNS;
  // The machine that leads a mission looks like its chassis.
  if (type.commander && type.builds.length > 0) return designs.commander;
  if (traits.is("soldier")) return soldierWith({ ...traits, grenade: traits.shells });
  if (traits.is("infantry")) {
    return traits.shells ? designs.mortar : traits.missiles ? designs.rocketeer : designs.rifleman;
  }
  if (type.builds.length > 0) return designs.builder;
  if (traits.is("walker")) return walker(type, traits);
  if (traits.is("cargo")) return designs.lorry;
  if (type.passengers > 0 || !traits.armed) return designs.troopCarrier;
  if (traits.onlyAntiAir) return traits.missiles ? designs.missileCarrier : designs.flakTrack;
  if (traits.shells) return designs.howitzer;
  if (traits.missiles) return designs.rocketTruck;
  if (traits.is("scout")) return designs.scout;
  return type.radius > HEAVY_RADIUS ? designs.heavyTank : designs.tank;
}

function train(type: Type, traits: Traits): Design {
  if (traits.armed) return traits.onlyAntiAir ? LAND_DESIGNS.flakWagon : LAND_DESIGNS.gunWagon;
  return type.speed > 0 ? LAND_DESIGNS.locomotive : LAND_DESIGNS.wagon;
}

function plane(type: Type, traits: Traits): Design {
  if (traits.antiAir) return AIR_DESIGNS.fighter;
  return traits.widestSplash > 3 * type.radius ? AIR_DESIGNS.bomber : AIR_DESIGNS.strikeJet;
}

function ship(type: Type, traits: Traits): Design {
  if (traits.is("cargo")) return SEA_DESIGNS.freighter;
  if (type.passengers > 0) return SEA_DESIGNS.landingShip;
  if (type.radius < LARGE_SHIP_RADIUS) return SEA_DESIGNS.patrolBoat;
  if (traits.onlyAntiAir || !traits.armed) return SEA_DESIGNS.carrier;
  return traits.groundMissiles ? SEA_DESIGNS.cruiser : SEA_DESIGNS.destroyer;
}

function factory({ products }: Traits): Design {
  const designs = STRUCTURE_DESIGNS;
  const makes = (...mobilities: string[]) =>
    products.some((product) => mobilities.includes(product.mobility));
  const makesOnly = (category: string) => products.every((product) => product.categories.includes(category));
  if (makes("ship")) return designs.shipyard;
  if (makes("plane", "helicopter")) return designs.airfield;
  if (makesOnly("infantry")) return designs.barracks;
  if (makesOnly("walker")) return designs.walkerWorks;
  return products.some((product) => product.categories.includes("vehicle"))
    ? designs.vehicleFactory
    : designs.factory;
}

function structure(type: Type, traits: Traits): Design {
  const designs = STRUCTURE_DESIGNS;
  if (traits.products.length > 0) return factory(traits);
  if (traits.onlyAntiAir) return traits.missiles ? designs.missileSite : designs.flakTower;
  if (traits.armed) return traits.shells ? designs.gunBattery : designs.gunTower;
  if (type.radarPatches >= LONG_RADAR_PATCHES) return designs.longRadar;
  if (type.radarPatches > 0)
    return type.radarFloor < LOW_RADAR_FLOOR ? designs.lowRadar : designs.searchRadar;
  if (type.onMetalSpot) return designs.extractor;
  if (type.metalIncome > 0) return designs.metalMaker;
  if (type.energyIncome > 0) return type.energy === 0 ? designs.solarPlant : designs.powerStation;
  if (traits.is("economy")) return designs.storehouse;
  if (traits.is("support")) return designs.landingPad;
  if (type.footprint > SMALL_FOOTPRINT) return designs.hall;
  return type.sight >= LOOKOUT_SIGHT ? designs.lookout : designs.house;
}

export function designOf(type: Type, scenery: Scenery): Design {
  const traits = traitsOf(type, scenery);
  switch (type.mobility) {
    case "structure":
      return structure(type, traits);
    case "ship":
      return ship(type, traits);
    case "train":
      return train(type, traits);
    case "plane":
      return plane(type, traits);
    case "helicopter":
      return type.passengers > 0 || !traits.armed ? AIR_DESIGNS.liftHelicopter : AIR_DESIGNS.gunship;
    default:
      return ground(type, traits);
  }
}

/** In radii. Thinner on a large unit, so that outlines look alike side by side. */
export function outlineOf(radius: number): number {
  return Math.min(0.16, Math.max(0.045, 1.3 / radius));
}
