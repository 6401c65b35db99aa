"""Rows of the rule tables that a rule singles out. A test holds each number to its row's name."""

from typing import Final

# terrain.csv
DESERT: Final = 0
PLAINS: Final = 1
GRASSLAND: Final = 2
FOREST: Final = 3
HILLS: Final = 4
MOUNTAINS: Final = 5
TUNDRA: Final = 6
ARCTIC: Final = 7
SWAMP: Final = 8
JUNGLE: Final = 9
OCEAN: Final = 10
RIVER: Final = 11
SHALLOWS: Final = 12
PEAKS: Final = 13
VOID: Final = 14

# units.csv
SETTLERS: Final = 0
MILITIA: Final = 1
PHALANX: Final = 2
LEGION: Final = 3
MUSKETEERS: Final = 4
RIFLEMEN: Final = 5
CAVALRY: Final = 6
KNIGHTS: Final = 7
CATAPULT: Final = 8
CANNON: Final = 9
CHARIOT: Final = 10
ARMOR: Final = 11
FIGHTER: Final = 14
BOMBER: Final = 15
TRIREME: Final = 16
SAIL: Final = 17
FRIGATE: Final = 18
NUCLEAR: Final = 25
DIPLOMAT: Final = 26
CARAVAN: Final = 27
NOMADS: Final = 28

# advances.csv
MONARCHY_ADVANCE: Final = 5
MAP_MAKING: Final = 7
BRIDGE_BUILDING: Final = 19
MYSTICISM: Final = 26
NUCLEAR_FISSION: Final = 27
GUNPOWDER: Final = 34
INDUSTRIALIZATION: Final = 35
COMBUSTION: Final = 37
FLIGHT: Final = 38
CONSTRUCTION: Final = 45
RAILROAD_ADVANCE: Final = 49
EXPLOSIVES: Final = 56
AUTOMOBILE: Final = 58

# governments.csv
ANARCHY: Final = 0
DESPOTISM: Final = 1
MONARCHY: Final = 2
COMMUNISM: Final = 3
REPUBLIC: Final = 4
DEMOCRACY: Final = 5

# buildings.csv
PALACE: Final = 0
BARRACKS: Final = 1
GRANARY: Final = 2
TEMPLE: Final = 3
MARKETPLACE: Final = 4
LIBRARY: Final = 5
COURTHOUSE: Final = 6
CITY_WALLS: Final = 7
AQUEDUCT: Final = 8
BANK: Final = 9
CATHEDRAL: Final = 10
UNIVERSITY: Final = 11
COLOSSEUM: Final = 12
FACTORY: Final = 13
MANUFACTURING_PLANT: Final = 14
SDI_DEFENSE: Final = 15
POWER_PLANT: Final = 16
HYDRO_PLANT: Final = 17
NUCLEAR_PLANT: Final = 18
PYRAMIDS: Final = 19
HANGING_GARDENS: Final = 20
COLOSSUS: Final = 21
LIGHTHOUSE: Final = 22
GREAT_LIBRARY: Final = 23
ORACLE: Final = 24
GREAT_WALL: Final = 25
MAGELLANS_EXPEDITION: Final = 26
MICHELANGELOS_CHAPEL: Final = 27
COPERNICUS_OBSERVATORY: Final = 28
SHAKESPEARES_THEATRE: Final = 29
ISAAC_NEWTONS_COLLEGE: Final = 30
JS_BACHS_CATHEDRAL: Final = 31
DARWINS_VOYAGE: Final = 32
HOOVER_DAM: Final = 33
WOMENS_SUFFRAGE: Final = 34
MANHATTAN_PROJECT: Final = 35
UNITED_NATIONS: Final = 36
APOLLO_PROGRAM: Final = 37
SETI_PROGRAM: Final = 38
CURE_FOR_CANCER: Final = 39
SS_STRUCTURAL: Final = 40
SS_COMPONENT: Final = 41
SS_MODULE: Final = 42
