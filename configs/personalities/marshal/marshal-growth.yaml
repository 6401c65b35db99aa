format: 1
description: "marshal, bent on winning on points"
base: marshal-growth
constants:
  settlers_rank: 840          # 200 to 900. The rank of Settlers while there are sites for cities
  settlers_hunger: 23         # 0 to 400. And how much less for each food that a city is short of two to spare
  settlers_at_once: 10        # 1 to 12. The most Settlers that are on their way to sites
  empire: 65                  # 10 to 80. The most cities, in tenths of the number that its government keeps content
  settles_until: 25           # 5 to 60. It makes no Settlers for sites when fewer turns are left
  least_site: 22              # 10 to 70. The poorest site that it settles, where good Grassland is 100
  site_haste: 7               # 2 to 12. What each turn of the walk takes from a site
  site_room: 8                # 0 to 40. What ten tiles of land that no other city claims add to a site
  workers: 9                  # 0 to 15. Settlers that work the land, for every ten cities
  workers_rank: 568           # 100 to 900. Their rank
  works_urge: 24              # 5 to 60. How much it likes works, against walking to a site
  science_worth: 4            # 4 to 40. The worth of a point of science
  money_worth: 18             # 4 to 40. The worth of a point of gold or luxury
  shield_worth: 32            # 5 to 60. The worth of a shield
  granary_worth: 13           # 0 to 40. The worth of a Granary, for each spare food
  aqueduct_worth: 27          # 0 to 60. Likewise of an Aqueduct, to a city that is held back for lack of one
  comfort_worth: 29           # 10 to 90. The worth of making an unhappy citizen content
  payback: 42                 # 10 to 80. With fewer turns left, a building's worth counts for less and its points for more
  point_worth: 16             # 0 to 40. The worth of a point at the end of the game
  persistence: 42             # 0 to 150. The rank that an item gains once it is begun
  wonder_point_worth: 5       # 0 to 30. The worth of each of a wonder's points
  wonder_effect: 67           # 0 to 200. How far it believes in a wonder's effect, in per cent
  pyramids_worth: 33          # 0 to 300. The worth of having every government to choose from
  respect_worth: 185          # 0 to 400. The worth of a wonder that keeps the 1991 player peaceful, among many
  wonder_patience: 59         # 10 to 120. A wonder that would take a city more turns loses rank
  wonders_at_once: 5          # 1 to 10. Wonders under way, for every twenty cities, beyond the first
  caravans_rank: 376          # 0 to 700. The rank of Caravans that a wonder needs
  routes_rank: 25             # 0 to 400. The rank of a Caravan for a trade route
  study_freedom: 161          # 0 to 600. The first government that does not stunt rich tiles
  study_commerce: 575         # 0 to 900. The first government that adds to trade
  study_honesty: 135          # 0 to 600. A government without corruption
  study_comfort: 174          # 0 to 400. A building that makes citizens content
  study_science: 70           # 0 to 400. A building that adds to science
  study_money: 207            # 0 to 400. A building that adds to gold and luxury
  study_growth: 78            # 0 to 400. A building that helps a city to grow
  study_industry: 79          # 0 to 900. A building that adds to shields
  study_railroad: 229         # 0 to 900. Railroads
  study_wonders: 6            # 0 to 300. A wonder
  study_attack: 45            # 0 to 1500. An attacker twice as good as its best
  study_answer: 800           # 0 to 1500. The same, while it sees foreign attackers and knows no type to beat them
  study_defence: 373          # 0 to 900. A defender twice as good as its best
  study_ships: 167            # 0 to 600. A ship that it needs to reach other land
  freedom: 12                 # 0 to 30. What it expects, as a worth to a citizen, of tiles that are not stunted
  commerce: 18                # 0 to 40. Likewise of a government that adds to trade
  free_troops: 260            # 0 to 400. And, for each city, of keeping one that supports units for nothing
  unrest_dread: 21            # 0 to 60. What an unhappy citizen takes from a government's worth
  war_weariness: 31           # 0 to 80. And each one whom its army would anger on the warpath
  taxes: 7                    # 1 to 10. What a point of gold counts in setting the rates, where one of science is 10
  entertainer_dread: 61       # 10 to 100. What an entertainer takes from the rates, on that scale
  celebration: 265            # 0 to 300. What a city adds to them by celebrating, if it would grow by that
  studies_until: 100          # 20 to 100. With this many advances it turns from science to gold
  shield_price: 28            # 15 to 60. The gold that it pays for ten shields
  savings: 1                  # 0 to 30. The gold that it keeps for emergencies, for each city
  tribute: 16                 # 0 to 40. The gold that peace with a neighbour is worth, for each city
  study_space: 332            # 0 to 1500. What an advance for the Apollo Program or a part adds in planning research
  space_rank: 757             # 300 to 950. The rank of those
  part_patience: 14           # 5 to 60. One that would take a city more turns loses rank
  boosters: 2                 # 0 to 6. The boosters that it adds to the smallest ship
  ship_garrison: 30           # 0 to 60. The further defence of the capital, in tenths, once the ship is begun
  parts_feared: 4             # 1 to 20. It goes to war with a rival that has so many parts and a lead, or has launched
  guards_from: 75             # 0 to 150. The age from which every city has a defender, if a rival may be on its land
  guards_rank: 733            # 200 to 900. The rank of a city's first defender
  garrison: 10                # 0 to 30. The defence that it wants in a city, in tenths of its best defender's
  wild_garrison: 7            # 0 to 20. And how much more in a game with barbarians
  front_garrison: 12          # 0 to 40. And beside a rival
  capital_garrison: 6         # 0 to 40. And in its capital
  garrison_rank: 100          # 100 to 900. The rank of those further defenders
  walls_rank: 515             # 0 to 1200. The rank of City Walls beside a rival, or in its capital
  siege_walls_rank: 482       # 0 to 1000. And in a city that is threatened
  reserve: 2                  # 0 to 15. Attackers kept to strike at invaders, for every ten cities
  answer: 20                  # 0 to 30. And how many more for every ten foreign attackers seen on its land
  reserve_rank: 880           # 200 to 900. Their rank
  last_guard: 9               # 0 to 20. How many times its own cost a city's only guard stakes by striking out
  strike_daring: 2            # 0 to 30. The shields that it will expect to lose by a strike in the open
  war_from: 76                # 30 to 400. The age at which it takes the warpath, if that serves its aim
  army: 19                    # 0 to 40. Attackers that it then wants, for every ten cities
  army_rank: 588              # 200 to 900. Their rank
  muster: 10                  # 1 to 16. Attackers that must be ready before it marches
  storm_odds: 31              # 5 to 95. The least odds, in per cent, at which it storms a city
  siege_weapons: 9            # 0 to 20. How much it prefers a hard hitter once it has seen walls
  speed: 11                   # 0 to 30. How much it prefers a fast attacker
  barracks_worth: 3           # 0 to 15. The worth of Barracks, for each shield of a city that is arming
  bombers: 2                  # 0 to 10. Bombers that it wants on the warpath, for every ten cities
  least_punch: 6              # 0 to 10. The weakest attacker that it makes, in tenths of the best that it could
  crowd_war_from: 60          # 20 to 300. The age at which it falls on its nearest neighbour
  crowd_war_until: 400        # 100 to 550. And at which it leaves off
  crowd_army: 12              # 0 to 40. Attackers that it then wants, for every ten cities
  crowd_army_rank: 850        # 400 to 950. Their rank
  crowd_muster: 5             # 1 to 16. Attackers that must be ready before it marches
  crowd_storm_odds: 55        # 5 to 95. The least odds at which it storms a city
  crowd_guards_rank: 900      # 400 to 950. The rank of a city's first defender
  crowd_study_attack: 500     # 0 to 1500. What an attacker twice as good as its best adds in planning research
  coast_guards_from: 119      # 0 to 400. The age from which a port has a defender
  coast_alarm_from: 150       # 50 to 400. And from which it expects a landing
  coast_exposure: 70          # 0 to 100. How far it then arms a port as if it stood beside the rival, in per cent
  coast_garrison_rank: 400    # 100 to 900. The rank of its further defenders
  coast_reserve: 3            # 0 to 15. Attackers that it then keeps, for every ten cities
  coast_study_attack: 250     # 0 to 1500. What a better attacker adds in planning research
  rush_until: 141             # 0 to 160. The age until which it reckons with one
  rush_settlers_rank: 596     # 300 to 900. The rank of Settlers meanwhile
  rush_attackers: 4           # 0 to 8. The attackers that it then wants
  rush_rank: 800              # 400 to 900. Their rank
  rush_odds: 16               # 0 to 80. The least odds at which they storm a city
  rush_charge: 40             # 20 to 100. And at which one attacks without waiting for the others
  rush_guard_from: 2          # 0 to 50. The age from which defenders stay in the capital
  rush_guards: 1              # 1 to 3. How many
  rush_guard_rank: 880        # 400 to 900. Their rank
  rush_riders: 70             # 0 to 100. How much it wants the advance for Cavalry
  rush_chariots: 22           # 0 to 100. And for Chariots
  rush_phalanx: 47            # 0 to 100. And for the Phalanx
  rush_study_from: 5          # 1 to 6. With fewer cities it learns only those over 50, and then wants only gold
  scout_rank: 200             # 0 to 900. The rank of its first scout
