"""Every limit that Fracas enforces, each well above real use."""

# What people write
NAME = 80  # characters in a name, a Trait or a title
TEXT = 4_000  # characters in narration, notes or a secret
PAGE = 20_000  # characters in a page of the notebook
LINE = 60_000  # characters in one move: room for every Trait and all their dice

# A game
CHARACTERS = 200  # in a cast, those who have left included
GM_PLACES = 20  # the last of those, which no player may fill
PLAYER_CHARACTERS = 30  # in the story, before players may make no more
SEAT_CHARACTERS = 5  # likewise, for one player
LIST = 200  # Traits, skills, obstacles or any other list
NUMBER = 999  # any figure on a sheet
DICE = 50  # in one Trait or one grant
HAND = 200  # dice that one character holds
SIDES = 1_000  # of a die that is thrown
HANDFULS = 10  # groups of dice in one throw
MODIFIER = 9_999  # that a throw adds or takes
EMBEDS = 10  # other pages drawn within one; any more are links
MARKUP = 15_000  # steps to read a page's Markdown, with the pages within it. A cell takes four
PAGES = 1_000  # in the notebook, by one author
PAGES_EVER = 5_000  # likewise, those discarded included
VERSIONS = 200  # of a page, that are listed or go in a player's export. All can be restored
SCENES = 200  # prepared
SCENES_EVER = 2_000  # those scrapped included
SCENE_MOVES = 100  # in one of them
LOG_BYTES = 180_000_000  # so that whatever a table exports can be imported
LOG_RESERVE = 2_000_000  # beyond that, for the GM to undo and mend
RECAP = 10_000_000  # characters in one; a longer story is read an episode at a time
UNDO = 100_000  # moves that one undo takes back
PICTURES = 1_000  # at one table, unused ones included until they are erased
PICTURES_BYTES = 45_000_000  # likewise
SEAT_PERCENT = 8  # of the log and of the pictures, for one player's seat
PLAYERS_PERCENT = 75  # for all of them together

# Files
FILE_BYTES = 2_000_000  # a scenario or a cast
EXPORT_BYTES = 256_000_000  # a full log, its last entry, every secret and every picture
ADVENTURE_BYTES = 100_000_000  # as a zip, and again unpacked
ADVENTURE_FILES = 5_000
ADVENTURE_PIXELS = 500_000_000  # in all of its pictures that must be made smaller
PICTURE_BYTES = 25_000_000  # as it is sent
PICTURE_PIXELS = 64_000_000
PICTURE_SIDE = 32_000  # pixels
PICTURE_MEMORY = 260_000_000  # for the process that decodes it, where the system can cap that
PICTURE_SECONDS = 60
NESTING = 20
VALUES = 50_000  # in one file, with aliases expanded
SCRIPT_MOVES = 50_000
FLOW_YAML = 100_000  # characters of faulty JSON that are given a second try, as YAML
COLUMNS = 500  # in a cast
TITLE_ROWS = 20  # a cast's headings are within this many rows of its top
CAST_TOP = 20_000  # and within this many characters
WORKBOOK_MEMORY = 260_000_000  # of address space, where the system can cap it
WORKBOOK_SECONDS = 10
WORKBOOK_CELLS = 1_000_000  # from A1 to a sheet's last cell, the empty ones included
WORKBOOK_LETTERS = 8_000_000  # in all of its sheets, unpacked
WARNINGS = 50  # given for one file
ENTRY_VALUES = 500_000  # in one entry of an export; the largest cast has under half as many
ENTRY_LETTERS = 50_000_000  # likewise, characters
EXPORT_TEXT = 8_000_000  # characters in one text of an export, such as a picture
STEPS = 20  # of a lesson, moves that one step names, and fights or difficulties of a quest
COACHING = 300  # characters that a coach says at once

# A server
BODY_BYTES = 250_000  # any request but an upload
UPLOADS_BYTES = 2_000_000_000  # of all the uploads that are waiting on disk
MOVES_A_SECOND = 50  # for one seat, kept up
MOVE_BURST = 500  # for one seat, at once
BROWSERS_A_SEAT = 500
STREAMS_A_SEAT = 50  # spectators share one seat
STREAMS = 5_000
LOG_PAGE = 500  # entries in one reply
PHONES = 5  # that one seat's notifications go to
ADDRESS = 2_000  # characters in the address of a webhook or a push service

# The lab, on a server
LAB_JOBS = 4  # running or waiting: for the lab page, and again for tables
LAB_SECONDS = 90  # for one job
REVIEW_SECONDS = 20  # for one conflict at a table
LAB_BYTES = 4 * 2**30  # of address space, where the system can cap it
LAB_LOG_BYTES = 20_000_000  # of a table whose play the lab is asked about
LAB_FIGHTS = 100_000
