from fracas.games.turbopulp.lab.audit import COMBINATIONS, audit
from fracas.lab.settings import LabSettings
from tests.games.turbopulp.positions import WEAK, crew, sheet


def audited(**rules):
    return audit(crew(**rules).log, LabSettings())


def test_seventeen_of_210_deal_two_or_more():
    found = audited(stress=True, npc_stress=True)
    assert (len(found.json["rows"]), found.json["combinations"]) == (17, 210)
    assert all(r["beats_strong_hit"] and r["costs_more_than_miss"] for r in found.json["rows"])
    assert ["1", "1", "6", "3", "yes", "yes"] in found.rows
    assert "17 deal two or more" in found.sentences[0]


def test_rows_are_what_a_weak_hit_does_in_play():
    seen = []
    for limit, stress, blow in COMBINATIONS:
        ann = {"skills": {"Audacity": limit}, "stress": stress, "weapon": blow}
        brute = {"stress-limit": limit, "weapon": blow, "withstands": 9}
        game = crew(ann=ann, brute=brute, stress=True, npc_stress=True)
        game.play("GM: threat Iron Brute", f"GM: set Brute stress {stress}")
        game.play(f"Ann: roll Daring {WEAK}")
        assert sheet(game).to_mark == game.of("Iron Brute", "taken")
        if sheet(game).to_mark > 1:
            seen.append((limit, stress, blow, sheet(game).to_mark))
    rows = audited(stress=True, npc_stress=True).json["rows"]
    assert [(r["limit"], r["stress"], r["blow"], r["conditions"]) for r in rows] == seen


def test_foes_without_stress_never_take_more():
    rows = audited(stress=True).json["rows"]
    assert [(r["beats_strong_hit"], r["costs_more_than_miss"]) for r in rows] == [
        (False, True)
    ] * 17


def test_the_cap_cures_it_and_the_follow_up_does_not():
    assert audited(stress=True, npc_stress=True, second_condition=False).json["rows"] == []
    assert audited(stress=True, follow_up=True).json == audited(stress=True).json


def test_a_blow_includes_the_damage_bonus():
    found = audited(stress=True, damage_bonus=2)
    assert found.json == audited(stress=True).json
    assert any("damage bonus of 2" in sentence for sentence in found.sentences)


def test_nothing_to_find_without_stress():
    found = audited(npc_stress=True)
    assert found.json == {"rows": [], "combinations": 210}
    assert "nothing to find" in found.sentences[0]
