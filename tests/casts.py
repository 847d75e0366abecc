"""Scenarios for tests of the table."""

RUTH = {"name": "Ruth", "traits": {"Stubborn": 3, "Back Roads": 2}}
DOC = {"name": "Doc", "traits": {"Steady Hands": 2}}
JUNE = {"name": "June", "traits": {"Quick": 2}}
TALL_MAN = {"name": "Tall Man", "npc": True, "traits": {"Patient": 3}, "secret": "XYZZY"}

TOWN = {"game": "ill-harvest", "title": "Town", "characters": [RUTH, DOC, JUNE, TALL_MAN]}

DUEL = TOWN | {
    "script": [
        "GM: conflict blood Tall Man vs Ruth",
        "Tall Man: bring Patient rolled 6 5 2",
        "Ruth: bring Stubborn rolled 4 2 1",
    ]
}
CHALLENGED = TOWN | {"script": [*DUEL["script"], "Tall Man: challenge Ruth with 5"]}

MARA = {"name": "Mara", "skills": {"Ferocity": "Great", "Audacity": "Fair"}}
PULP = {
    "game": "turbopulp",
    "title": "Pulp",
    "rules": {"stress": True, "scars": True},
    "characters": [
        MARA,
        {"name": "Ivo", "skills": {"Audacity": "Fair"}, "traits": ["Tinkerer"], "luck": 2},
        {"name": "Baron", "npc": True, "weapon": "two-handed", "withstands": 3, "secret": "XYZZY"},
    ],
}
