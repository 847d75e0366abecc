"""A GM and a player on Discord, and a player on the web, play each game to its end."""

from random import Random

from fracas.engine.model.ids import GM
from fracas.table import seating
from fracas.table.view import View
from tests.discord.guilds import FIGHTS, playing, scenario
from tests.store.hosts import in_a_loop


@in_a_loop
async def test_a_fight_is_played_by_buttons_across_a_restart(game, tmp_path, monkeypatch):
    async with playing(tmp_path, monkeypatch, scenario(game), seed=1) as guild:
        table, random, moved = guild.table, Random(1), []
        gm_view = View(table, table.seat(guild.gm_token))
        await guild.web.enter(seating.links(gm_view, guild.gm_token)["guest"])
        await guild.web.http.post(f"/t/{table.id}/join", data={"take": "Sam"})
        await guild.settle()
        fight = table.game.read(table.state, FIGHTS[game])
        offer = next(o for o in table.game.prompt(table.state, GM).offers if o.verb is fight.verb)
        await guild.gm.make(offer, fight, table.state)

        while cued := table.game.cued(table.state):
            state, who, head = table.state, cued[0], table.log.head
            offer = random.choice([o for o in table.game.prompt(state, who).offers if not o.rare])
            move = max(
                (offer.pick(who, random) for _ in range(3)), key=lambda m: len(repr(m.arguments))
            )
            move = move._replace(narration=f"Move {head}" * (head % 2))
            if (name := state.name(who)) == "Sam" and name not in moved:
                async with guild.bot_down():
                    await guild.web.play(move.whole_line(state))
            elif name == "Sam":
                await guild.web.play(move.whole_line(state))
            else:
                member = guild.ann if name == "Ruth" else guild.gm
                assert f"<@{member.id}>" in guild.call.content
                await member.make(offer, move, state)
                assert not any(each.components for each in member.private)
            await guild.settle()
            moved.append(name)
            entry = table.log[head + 1]
            assert (entry.speaker, entry.narration) == (name, move.narration)
            assert offer.minor or entry.line == move.line(state)

        assert table.game.winners(table.state) is not None
        assert {"Ruth", "Sam"} <= {*moved} and moved[moved.index("Sam") + 1 :]
        public = gm_view.renewed().as_spectator().log
        beats = [beat.text for entry in public.between(-1, public.head) for beat in entry.story]
        posted = guild.story.replace("\\", "")
        assert [beat for beat in beats if posted.count(beat) < beats.count(beat)] == []
        narrated = [line for line in posted.split("\n") if line.startswith("> Move")]
        assert narrated == sorted({*narrated}, key=lambda line: int(line.split()[-1]))
        assert "The GM says what happens next" in guild.call.content
