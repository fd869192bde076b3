muster_library(muster_sim
  SOURCES
    battlefield.cpp combat/armament.cpp combat/damage.cpp combat/fire.cpp combat/missiles.cpp
    combat/projectiles.cpp combat/targets.cpp economy/economy.cpp economy/work.cpp ground/navigator.cpp
    ground/rail.cpp ground/regions.cpp ground/terrain.cpp lifecycle.cpp math/angle.cpp movement/berths.cpp
    movement/conduct.cpp movement/flight.cpp movement/formation.cpp movement/movement.cpp
    movement/separation.cpp movement/stations.cpp movement/surface.cpp movement/trains.cpp
    movement/transport.cpp neighbour_grid.cpp orders/obey.cpp orders/seat_orders.cpp orders/steps.cpp
    orders/unit_orders.cpp sight/radar.cpp sight/sight.cpp sight/viewsheds.cpp state/checksum.cpp
    state/diff.cpp state/invariants.cpp state/roster.cpp state/snapshot.cpp victory.cpp world.cpp
  PUBLIC tl::expected
  PRIVATE PkgConfig::xxhash)
