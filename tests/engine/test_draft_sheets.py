"""Drafts, the budget for them, and a table's premise."""

import pytest

from fracas.engine.campaign.premise import examples_at, written_premise
from fracas.engine.model.ids import ANYONE
from fracas.view.audience import AudienceView
from tests.support import replayed, start

RUTH = "{name: Ruth, draft: true, traits: {Stubborn: 2}}"
DOC = "{name: Doc, traits: {Steady: 2}}"
OWL = "{name: Owl, npc: true, traits: {Talons: 2}}"


def town(**rules):
    return start("ill-harvest", [RUTH, DOC, OWL], **rules)


def shown(play, who=0):
    """A sheet's tags and ledger, as players are shown them."""
    state = play.game.view(play.state, ANYONE)
    sheet = AudienceView(play.game, state).sheet(state.characters[who])
    return [tag.text for tag in sheet.tags], {line.label: line.value for line in sheet.ledger}


def test_a_draft_is_its_players_until_it_is_accepted_and_can_be_handed_back():
    play = town().play("Ruth: edit {cool: 4, traits: {Stubborn: 2, Proud: 3}}")
    assert play.of("Ruth", "cool", "draft") == (4, True)
    assert play.last.story == ()
    play.play("GM: admit Ruth")
    assert "draft" not in play.json["characters"]["Ruth"] and shown(play) == ([], {})
    assert "hand it back" in play.refuse("Ruth: edit {cool: 9}", "not-a-draft")
    play.refuse("Ruth: edit {notes: Tall., name: Ruthie}", "not-a-draft")
    play.refuse("GM: admit Ruth", "not-a-draft")
    play.play("Ruth: edit {notes: Tall.}", "GM: reopen Ruth", "Ruth: edit {name: Ruthie}")
    assert play.last.told == ["Ruth took the name Ruthie."]
    assert play.state.characters[0].notes == "Tall."
    assert replayed(play.log).state == play.state


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("Ruth: edit {pain: 0}", "invalid-value"),
        ("Ruth: edit {npc: true}", "invalid-value"),
        ("Ruth: edit {draft: false}", "invalid-value"),
        ("Ruth: edit {secret: Hm}", "invalid-value"),
        ("Ruth: edit {name: doc}", "invalid-value"),
        ("Ruth: edit {cool: 3}", "no-change"),
        ("Doc: edit {cool: 4}", "not-a-draft"),
        ("Owl: edit {notes: Hoo}", "not-a-draft"),
        ("GM: reopen Owl", "not-a-draft"),
    ],
)
def test_what_is_refused(line, code):
    town().refuse(line, code)


def test_a_draft_stays_as_it_is_in_its_own_conflict_and_heals_nothing_afterwards():
    play = town().play("GM: conflict cool Doc vs Owl", "Ruth: edit {breath: 2}", "GM: end")
    play.play("GM: set Ruth blood 2", "GM: conflict cool Ruth vs Owl")
    assert "conflict is over" in play.refuse("Ruth: edit {traits: {Axe: 9}}", "not-a-draft")
    play.play("Ruth: edit {notes: Afraid.}", "GM: end", "Ruth: edit {blood: 4/4}")
    ruth = play.state.characters[0]
    assert (ruth.blood, ruth.full_blood, ruth.draft) == (3, 4, True)


def test_a_hero_in_the_scene_is_in_its_conflict():
    play = start("turbopulp", ["{name: Mara, draft: true}", "{name: Ivo, draft: true}"])
    play.play("GM: scene with Mara", "GM: threat Guard", "Ivo: edit {luck: 2}")
    play.refuse("Mara: edit {skills: {Ferocity: Superb}}", "not-a-draft")


def test_an_edit_blocks_no_undo_and_a_redo_keeps_both_changes():
    play = town().play("Doc: say -- Hm", "Ruth: edit {cool: 4}", "Doc: undo")
    assert play.last.moves == (1,) and play.of("Ruth", "cool") == 4
    play.play("GM: set Ruth pain 2", "GM: undo", "Ruth: edit {notes: Tall.}", "GM: redo")
    ruth = play.state.characters[0]
    assert (ruth.pain, ruth.notes) == (2, "Tall.")
    assert replayed(play.log).state == play.state


def test_an_accepted_draft_cannot_be_changed_by_an_undo():
    town().play("Ruth: edit {cool: 4}", "GM: admit Ruth").refuse("Ruth: undo", "not-your-move")


def test_a_new_name_tells_nothing_of_a_hidden_namesake():
    play = town().play("GM: hide Owl", "Ruth: edit {name: Owl}")
    assert [each.name for each in play.state.cast] == ["Owl", "Doc", "Owl 2"]


def test_over_budget_is_remarked_on_and_may_still_be_accepted():
    play = town()
    assert shown(play) == (["draft"], {"Within budget": "Stats 9 of 9 · Trait dice 2 of 8"})
    play.play("Ruth: edit {cool: 9, traits: {Axe: 12}}", "GM: rule budget-trait-dice none")
    over = "Stats 15 of 9 · Largest Trait 12 (at most 3)"
    assert shown(play) == (["draft", "over budget"], {"Over budget": over})
    assert "Stats 15 of 9" in play.notes("GM: admit Ruth")[0]
    assert shown(play.play("GM: admit Ruth")) == ([], {})


def test_a_heros_budget():
    skills = "skills: {Daring: Superb, Flair: Terrible, Riding: Good}"
    sheet = f"{{name: Mara, draft: true, {skills}, weapon: two-handed, armour: 1, luck: 1/3}}"
    ledger = shown(start("turbopulp", [sheet]))[1]
    assert ledger["Over budget"] == "Best skill Superb (at most Great) · Gear 3 of 2"
    assert ledger["Within budget"] == "Skill ranks 6 of 10 · Traits 0 of 2 · Luck 3 of 3"


def test_a_tables_examples_replace_the_games_until_they_are_emptied():
    play = town()
    usual = examples_at(play.game, play.state)
    play.play("GM: pitch -- Dust.", "GM: suggest {traits: [Proud], characters: [{name: June}]}")
    assert examples_at(play.game, play.state) == {"traits": ("Proud",)} != usual
    assert written_premise(play.game.view(play.state, ANYONE)) == {
        "pitch": "Dust.",
        "examples": {"traits": ["Proud"], "characters": [{"name": "June"}]},
    }
    assert "secret" in play.refuse("GM: suggest {characters: [{secret: x}]}", "invalid-value")
    play.refuse("GM: suggest {characters: [{name: A}, {name: a}]}", "invalid-value")
    play.refuse("GM: suggest {skills: [Riding]}", "invalid-value")
    assert examples_at(play.game, play.play("GM: suggest {traits: []}").state) == usual
