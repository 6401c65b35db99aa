// What can be laid over the map. Each overlay gives its marks, what it shows in words, a scale of colours, and perhaps
// a line about any one tile. One that `needs` something is offered only for a player of whom the replay holds that.

const BLOCK = 4;
const COLOURS = { green: "#3ddc84", red: "#ff5a52", blue: "#6db4ff", yellow: "#ffd84d", violet: "#d39bff", white: "#ffffff", orange: "#ff9f43" };
const ROLE_COLOURS = ["green", "red", "blue", "violet", "white", "yellow", "orange"].map((name) => COLOURS[name]);
const ROLE_LETTERS = "SADNFTX";
const PLANS = {
  0: ["develop", COLOURS.green, "favour Settlers"],
  1: ["attack", COLOURS.red, "favour attackers"],
  2: ["defend", COLOURS.blue, "favour defenders"],
  5: ["overseas", COLOURS.yellow, "favour transports"],
};
const MISSIONS = {
  assault: [COLOURS.red, "attack a city or units"],
  rally: [COLOURS.orange, "gather with others"],
  guard: [COLOURS.blue, "defend a place"],
  settle: [COLOURS.green, "found or join a city"],
  improve: [COLOURS.green, "build roads, irrigation or mines"],
  explore: [COLOURS.white, "look at unseen tiles"],
  ferry: [COLOURS.yellow, "carry units over water"],
  trade: [COLOURS.yellow, "open a route, or help with a wonder"],
  subvert: [COLOURS.violet, "bribe, steal or sabotage"],
  go_to: [COLOURS.white, "travel"],
  hold: [COLOURS.white, "wait for two turns"],
};
const WAYS = {
  land: ["#2fa84f", "land units, and a city may stand here"],
  crowded: ["#ffd84d", "land units; too near a city for another"],
  both: ["#c9efff", "land units and ships"],
  sea: ["#0b2f6b", "ships"],
  none: ["#c0262d", "neither"],
};
const TRUE_MAP = "This script reads the true map, so what it intends would tell what lies under the fog. Turn off “Only what it knows” to see it.";

const hue = (number) => `hsl(${(number * 137) % 360} 90% 72%)`;
const label = (pin, text, colour) => ({ pin, text, colour, optional: true });
const missionOf = (name) => (Object.hasOwn(MISSIONS, name) ? MISSIONS[name] : [COLOURS.white, ""]);
const percent = (probability) => (probability < 0.005 ? "<1%" : `${Math.round(100 * probability)}%`);

const surveyed = new WeakMap();

// By region, its size and the tile of it that is nearest to its middle.
function regionsOf(position, plane) {
  if (!surveyed.has(plane)) surveyed.set(plane, survey(position, plane));
  return surveyed.get(plane);
}

function survey(position, plane) {
  const tiles = Map.groupBy(plane.keys(), (tile) => plane[tile]);
  tiles.delete(0);
  return new Map([...tiles].sort(([a], [b]) => a - b).map(([number, own]) => {
    const places = own.map((tile) => position.xy(tile));
    const middle = [0, 1].map((axis) => sum(places, (at) => at[axis]) / places.length);
    const off = ([x, y]) => (x - middle[0]) ** 2 + (y - middle[1]) ** 2;
    return [number, { size: own.length, at: places.reduce((best, at) => (off(at) < off(best) ? at : best)) }];
  }));
}

const arrow = (position, from, tile, colour) => (tile >= 0 && tile !== position.tileOf(from) ? [{ path: [from, position.xy(tile)], colour }] : []);

const OVERLAYS = {
  territory: {
    title: "Cities' land",
    draw(position, scene) {
      const nearest = new Map();
      for (const city of scene.cities) {
        for (const tile of position.around(city.at, 2)) {
          const [x, y] = position.xy(tile);
          const reach = position.steps(city.at, [x, city.at[1]]) ** 2 + (y - city.at[1]) ** 2;
          if (reach < (nearest.get(tile)?.reach ?? 8) && scene.terrain[tile] !== UNSEEN) nearest.set(tile, { reach, city });
        }
      }
      const tints = scene.players.map((_, seat) => `${Art.colour(seat, scene)}90`);
      return {
        words: "The tiles that each city's citizens can work, which are those up to two steps away, in the colour of the nearest city's owner.",
        scale: [...new Set(scene.cities.map(({ owner }) => owner))].sort().map((seat) => [Art.colour(seat, scene), scene.players[seat]]),
        marks: [{ plane: (tile) => tints[nearest.get(tile)?.city.owner] }],
        about: (tile) => nearest.has(tile) && `In reach of ${nearest.get(tile).city.name}`,
      };
    },
  },

  regions: {
    title: "Lands and seas",
    draw(position) {
      const [lands, seas] = [position.lands(), position.seas()];
      const labels = (plane, kind, colour) => [...regionsOf(position, plane)].map(([number, { at }]) => label(at, `${kind} ${number}`, colour));
      return {
        words: "A land is all that a unit can walk across, and a sea all that a ship can sail across. Each has its own number and tint.",
        scale: [[hue(1), "pale tints: lands"], ["hsl(217 70% 22%)", "dark tints: seas"]],
        marks: [
          { plane: (tile) => (lands[tile] ? `hsl(${(lands[tile] * 137) % 360} 90% 72% / .65)` : seas[tile] && `hsl(${180 + ((seas[tile] * 37) % 110)} 70% 22% / .65)`) },
          ...labels(lands, "Land", "#ffffff"),
          ...labels(seas, "Sea", "#0b2f6b"),
        ],
        about: (tile) => [lands[tile] && `Land ${lands[tile]}`, seas[tile] && `Sea ${seas[tile]}`].filter(Boolean).join(", "),
      };
    },
  },

  passability: {
    title: "Passability",
    draw(position, scene) {
      const words = position.passability();
      const wayOn = (tile) => {
        if (scene.terrain[tile] === UNSEEN) return null;
        const [walk, sail] = [NO_WALKING, NO_SAILING].map((bit) => !(words[tile] & (bit | OBSTRUCTED)));
        return WAYS[sail ? (walk ? "both" : "sea") : !walk ? "none" : words[tile] & BESIDE_CITY ? "crowded" : "land"];
      };
      return {
        words: "Which units can enter each tile.",
        scale: Object.values(WAYS),
        marks: [{ plane: (tile) => wayOn(tile) && `${wayOn(tile)[0]}b0` }],
        about: (tile) => wayOn(tile) && `Open to ${wayOn(tile)[1]}`,
      };
    },
  },

  fog_map: {
    title: "Presence (fog_map)",
    draw(position, scene, seat) {
      const wide = Math.ceil(position.width / BLOCK);
      const kinds = ["C", ...ROLE_LETTERS];
      return {
        words: `The blocks of 4 × 4 tiles in which ${scene.players[seat]} had something as its turn began. A letter stands for a city, or for a unit of some role.`,
        scale: ["city", ...position.words.roles].map((name, bit) => [null, `${kinds[bit]}: ${name}`]),
        marks: position.blocks(seat).filter(([, bits]) => bits).flatMap(([block, bits]) => {
          const [x, y] = [BLOCK * (block % wide), BLOCK * Math.floor(block / wide)];
          const area = [x, y, Math.min(BLOCK, position.width - x), Math.min(BLOCK, position.height - y)];
          return [{ area }, label([x + (area[2] > 1), y], kinds.filter((_, bit) => bits >> bit & 1).join(""))];
        }),
      };
    },
  },

  decisions: {
    title: "Decisions",
    needs: "decisions",
    draw(position, scene, seat) {
      const placed = position.decisions(seat).filter(({ at }) => at);
      const colourOf = (probability) => (probability === null ? COLOURS.white : probability >= 0.7 ? COLOURS.green : probability >= 0.3 ? COLOURS.yellow : COLOURS.red);
      return {
        words: `What ${scene.players[seat]} decided this turn: a ring where it was asked, an arrow to where it sent the unit, and the probability that it gave to that answer.`,
        scale: [[COLOURS.green, "70% or more"], [COLOURS.yellow, "30% to 70%"], [COLOURS.red, "under 30%"], [COLOURS.white, "it gives none"]],
        marks: placed.flatMap(({ at, options: [{ target, probability }] }) => {
          const colour = colourOf(probability);
          return [{ ring: at, colour }, ...arrow(position, at, target, colour), ...(probability === null ? [] : [label(at, percent(probability), colour)])];
        }),
        about: (tile) => placed.filter(({ at }) => position.tileOf(at) === tile).slice(0, 4).map(({ subject, options }) => `${subject}: ${options[0].words}`),
      };
    },
  },

  missions: {
    title: "Missions",
    needs: "missions",
    draw(position, scene, seat) {
      const groups = missionsOf(position, scene, seat);
      return {
        words: `The standing orders of ${scene.players[seat]}. An arrow leads from each unit to the place of its mission, where a label counts those sent. Guards that have arrived are left out.`,
        scale: [...new Set(groups.map(({ mission }) => mission))].map((name) => [missionOf(name)[0], `${name}: ${missionOf(name)[1]}`]),
        marks: groups.flatMap(({ mission, at, units }) => {
          const [colour] = missionOf(mission);
          const arrows = units.flatMap((unit) => arrow(position, unit.at, unit.target, colour));
          return mission === "guard" && !arrows.length ? [] : [...arrows, label(at, units.length > 1 ? `${mission} ×${units.length}` : mission, colour)];
        }),
      };
    },
  },

  plans: {
    title: "Plans",
    needs: "plans",
    draw(position, scene, seat) {
      const schemes = position.schemes(seat);
      if (!schemes) return { words: TRUE_MAP };
      const planOn = (tile) => scene.terrain[tile] !== UNSEEN && PLANS[schemes.planOn(tile)];
      return {
        words: `The plan in force on each land where ${scene.players[seat]} has a city or a unit. It sets what the cities there prefer to build.`,
        scale: Object.values(PLANS).map(([name, colour, meaning]) => [colour, `${name}: ${meaning}`]),
        marks: [
          { plane: (tile) => planOn(tile) && `${planOn(tile)[1]}77` },
          ...[...regionsOf(position, position.lands()).values()].flatMap(({ at }) => {
            const plan = planOn(position.tileOf(at));
            return plan ? label(at, plan[0], plan[1]) : [];
          }),
        ],
        about: (tile) => planOn(tile) && `Plan: ${planOn(tile)[0]}`,
      };
    },
  },

  targets: {
    title: "Targets",
    needs: "targets",
    draw(position, scene, seat) {
      const schemes = position.schemes(seat);
      if (!schemes) return { words: TRUE_MAP };
      const { roles } = position.words;
      return {
        words: `Where ${scene.players[seat]} wants units. A label gives the role that is wanted and the priority, where higher comes first. An arrow leads from a unit to where it is going.`,
        scale: roles.map((name, role) => [ROLE_COLOURS[role], name]),
        marks: [
          ...scene.units.filter(({ owner }) => owner === seat).flatMap((unit) => arrow(position, unit.at, unit.destination, ROLE_COLOURS[unit.role])),
          ...schemes.targets.flatMap(([tile, role, priority]) => [
            { ring: position.xy(tile), colour: ROLE_COLOURS[role] },
            label(position.xy(tile), `${roles[role]} ${priority}`, ROLE_COLOURS[role]),
          ]),
        ],
      };
    },
  },

  teams: {
    title: "Teams",
    needs: "teams",
    draw(position, scene, seat) {
      const schemes = position.schemes(seat);
      if (!schemes) return { words: TRUE_MAP };
      return {
        words: `The teams of ${scene.players[seat]}, which are groups of units with one job. Each member has a ring, and an arrow to its team's target.`,
        scale: schemes.teams.map(([id, name, doing]) => [hue(id), `${name}: ${doing}`]),
        marks: schemes.teams.flatMap(([id, name, , target]) => scene.units.filter(({ team }) => team === id).flatMap((unit, number) => [
          { ring: unit.at, colour: hue(id) },
          ...arrow(position, unit.at, target, hue(id)),
          ...(number ? [] : [label(unit.at, name, hue(id))]),
        ])),
      };
    },
  },
};

// A seat's units by mission and place, in the order of MISSIONS.
function missionsOf(position, scene, seat) {
  const placeOf = ({ at, target }) => (target === NOWHERE ? at : position.xy(target));
  const groups = Map.groupBy(scene.units.filter(({ owner, mission }) => owner === seat && mission), (unit) => `${unit.mission} ${placeOf(unit)}`);
  const rank = ({ mission }) => Object.keys(MISSIONS).indexOf(mission);
  return [...groups.values()].map((units) => ({ mission: units[0].mission, at: placeOf(units[0]), units })).sort((a, b) => rank(a) - rank(b));
}
