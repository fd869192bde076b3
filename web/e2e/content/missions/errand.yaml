# One short walk and one weak target. It cannot be lost, however long a slow machine takes over it.
format: 1
title: An <b>errand</b>
description: Burn a depot
ground: { sectors: { east: 2, south: 2 } }
briefing:
  - The depot is <i>east</i> of you.

start: { at: [200, 512] }
actors:
  depot: { unit: fuel_depot, at: [900, 200], health: 1, label: Depot, protected: true }
areas:
  ridge: { at: [760, 300], radius: 140, label: Ridge }

triggers:
  opening: { after: 1, do: { say: Go to the <u>ridge</u>. } }
  arrival: { enters: ridge, who: commander, do: { demolish: depot } }

objectives:
  burn: { text: Destroy the depot, destroy: depot, credits: 250 }
