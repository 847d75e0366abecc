"""Every limit that Fracas enforces, each well above real use.

`make docs` copies each heading, figure and comment to the table in `docs/hosting.md`.
"""

# What people write
NAME = 80  # characters in a name, a Trait or a title
TEXT = 4_000  # characters in narration, notes or a secret
PAGE = 20_000  # characters in a page of the notebook
LINE = 60_000  # characters in one move

# A game
CHARACTERS = 200  # members of a cast, those who have left included
GM_PLACES = 20  # last places in a cast, which only the GM may fill
PLAYER_CHARACTERS = 30  # players' characters, before only the GM can add more
SEAT_CHARACTERS = 5  # characters of one player, before only the GM can add more
LIST = 200  # Traits, skills, obstacles or items of any other list
NUMBER = 999  # in any figure on a sheet
DICE = 50  # dice in one Trait or one grant
HAND = 200  # dice that grants can bring a hand up to
SIDES = 1_000  # faces of a die in a throw
HANDFULS = 10  # groups of dice in one throw
MODIFIER = 9_999  # added or taken in a throw
EMBEDS = 10  # pages drawn within another; any more are links
MARKUP = 15_000  # steps to read a page's Markdown; past that it is shown as typed
PAGES = 1_000  # pages by one author
PAGES_EVER = 5_000  # pages by one author, those discarded included
VERSIONS = 200  # versions of a page in a list or a player's export; older ones can be restored
SCENES = 200  # prepared scenes
SCENES_EVER = 2_000  # prepared scenes, those scrapped included
SCENE_MOVES = 100  # moves in a prepared scene
LOG_BYTES = 180_000_000  # bytes in a table's log, so that its export always imports
LOG_RESERVE = 2_000_000  # more bytes, for the GM to undo, redo, set and remove
RECAP = 10_000_000  # characters in a recap; a longer story is read an episode at a time
UNDO = 2_000  # moves that one undo takes back, since a redo must replay them at once
PICTURES = 1_000  # pictures at a table, unused ones included until they are erased
PICTURES_BYTES = 45_000_000  # bytes of a table's pictures, as they are kept
SEAT_PERCENT = 8  # percent of the log, and of the room for pictures, for one player
PLAYERS_PERCENT = 75  # percent of each for all players together

# Files
FILE_BYTES = 2_000_000  # bytes in a scenario or a cast
EXPORT_BYTES = 256_000_000  # bytes in an export
ADVENTURE_BYTES = 100_000_000  # bytes in an adventure, as a zip and again unpacked
ADVENTURE_FILES = 5_000  # files in an adventure
ADVENTURE_PIXELS = 500_000_000  # pixels in an adventure's pictures that must be made smaller
PICTURE_BYTES = 25_000_000  # bytes in a picture, as it is sent
PICTURE_PIXELS = 64_000_000  # pixels in a picture
PICTURE_SIDE = 32_000  # pixels on each side of a picture
PICTURE_MEMORY = 210_000_000  # bytes to decode a picture, on Linux
PICTURE_SECONDS = 60  # seconds of processor time to decode a picture
NESTING = 20  # levels in a file
VALUES = 50_000  # values in a file, with aliases expanded
SCRIPT_MOVES = 50_000  # moves in a script
FLOW_YAML = 100_000  # characters of faulty JSON that are tried again as YAML
COLUMNS = 500  # columns in a spreadsheet
TITLE_ROWS = 20  # rows in which a spreadsheet's headings are sought
CAST_TOP = 20_000  # characters in which a spreadsheet's headings are sought
WORKBOOK_MEMORY = 210_000_000  # bytes to read a workbook, on Linux
WORKBOOK_SECONDS = 10  # seconds to read a workbook
WORKBOOK_CELLS = 1_000_000  # cells from A1 to a sheet's last, empty ones included
WORKBOOK_LETTERS = 8_000_000  # characters in a workbook, unpacked
WARNINGS = 50  # warnings for one file
ENTRY_VALUES = 500_000  # values in one entry of an export, over twice the largest cast's
ENTRY_LETTERS = 50_000_000  # characters in one entry of an export
EXPORT_TEXT = 8_000_000  # characters in one text or picture of an export
STEPS = 20  # steps in a lesson, moves in a step, and fights or difficulties in a quest
COACHING = 300  # characters that a coach says at once

# A server
BODY_BYTES = 250_000  # bytes in any request but an upload
UPLOADS_BYTES = 2_000_000_000  # bytes of uploads that are waiting on disk
MOVES_A_SECOND = 50  # moves a second from one seat, kept up
MOVE_BURST = 500  # moves from one seat at once
BROWSERS_A_SEAT = 500  # browsers at one seat; past that, the earliest opens its link again
STREAMS_A_SEAT = 50  # open screens at one seat; spectators share a seat
STREAMS = 5_000  # open screens in all
LOG_PAGE = 500  # entries of the log in one reply
PHONES = 5  # phones that one seat's notifications go to
ADDRESS = 2_000  # characters in the address of a webhook or a push service

# The lab, on a server
LAB_JOBS = 4  # jobs running or waiting, for the lab page and again for tables
LAB_SECONDS = 90  # seconds for one job
REVIEW_SECONDS = 20  # seconds to review one conflict at a table
LAB_BYTES = 4 * 2**30  # bytes of address space for one job, on Linux
LAB_LOG_BYTES = 20_000_000  # bytes in the log of a table that the lab is asked about
LAB_FIGHTS = 100_000  # fights in one simulation on the lab page
