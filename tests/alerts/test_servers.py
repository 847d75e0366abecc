"""Alerts from real servers: killed, doubled, and with a receiver that fails."""

import json

import pytest
from playwright.sync_api import expect
from py_vapid import Vapid

from fracas.store.opening import open_store
from tests.alerts.receivers import Phone
from tests.alerts.test_outbox import FIGHT, TOWN
from tests.servers import Server, eventually
from tests.sizes import slow


def serving(database, service, after=0):
    return Server(database, "--alert-after", str(after), "--allow-alerts-to", service.origin)


def alert(table, address, seat="Ruth"):
    url = f"/api/tables/{table.id}/alerts"
    return table.server.http.put(url, json={"webhook": address}, headers=table.auth(seat))


@pytest.mark.parametrize("database", ["sqlite", *slow("postgresql")], indirect=True)
def test_alerts_survive_a_kill_and_an_outage_and_two_processes_send_each_once(database, service):
    with serving(database, service, after=3600) as first:
        tables = [first.table(TOWN) for _ in range(8)]
        assert alert(tables[0], "https://chat.example/a").status_code == 422
        for table in tables:
            assert alert(table, f"{service.origin}/{table.id}").status_code == 200
            table.play(FIGHT)
        first.kill()
    assert service.posts == []
    service.answers = [(503, {})] * 8
    with serving(database, service, after=3) as one, serving(database, service, after=3):
        store = open_store(database)
        eventually(lambda: not store.outbox.due(2**40, 0))
        store.close()
        assert service.origin not in one.errors()
    assert sorted(post.path for post in service.posts[8:]) == sorted(f"/{t.id}" for t in tables)


def test_a_receiver_that_hangs_holds_up_no_move_and_no_other_alert(tmp_path, service):
    service.answers = [None]
    with serving(tmp_path / "db", service) as server:
        table = server.table(TOWN)
        alert(table, f"{service.origin}/ruth")
        table.play(FIGHT)
        service.has(1)
        table.play("Ruth: bring Grit")
        alert(table, f"{service.origin}/sam", "Sam")
        service.has(2)
        assert service.posts[1].path == "/sam"
        assert "not delivered" not in server.errors()  # so the first is still hanging


@pytest.mark.slow
def test_a_push_is_decrypted_and_the_service_worker_shows_it(tmp_path, service, whole_browser):
    phone = Phone()
    subscription = json.dumps({"endpoint": f"{service.origin}/phone", "keys": phone.keys})
    with serving(tmp_path / "db", service) as server, whole_browser.new_context() as context:
        table, page = server.table(TOWN), context.new_page()
        context.grant_permissions(["notifications"])
        # A browser's own push service is on the internet, so this stands in for its half.
        context.add_init_script(f"""
            const made = {{ ...{subscription}, toJSON: () => ({subscription}) }};
            PushManager.prototype.subscribe = async () => (sessionStorage.on = 1, made);
            PushManager.prototype.getSubscription = async () => sessionStorage.on && made;
        """)
        page.goto(f"{server.url}/t/{table.id}#{table.tokens['Ruth']}")
        page.get_by_text("Menu", exact=True).click()
        page.get_by_role("link", name="Alerts").click()
        page.get_by_role("button", name="Turn on notifications").click()
        expect(page.get_by_text("Notifications are on.")).to_be_visible()
        server.stop()
        server.start()
        table.play(FIGHT)
        service.has(1)

        (post,) = service.delivered
        assert Vapid.verify(post.headers["authorization"])
        assert post.headers["authorization"].endswith(page.get_attribute("#push-card", "data-key"))
        assert int(post.headers["ttl"]) > 0 and post.headers["topic"] == table.id
        data = phone.read(post.body)
        assert table.tokens["Ruth"] not in data

        tools, workers = context.new_cdp_session(page), []
        tools.on(
            "ServiceWorker.workerRegistrationUpdated", lambda e: workers.extend(e["registrations"])
        )
        tools.send("ServiceWorker.enable")
        eventually(lambda: page.evaluate("1") and workers)
        pushed = {
            "origin": server.url,
            "registrationId": workers[0]["registrationId"],
            "data": data,
        }
        shown = """navigator.serviceWorker.ready.then((worker) => worker.getNotifications())
            .then((all) => all.map((each) => [each.title, each.body, each.data]))"""

        def delivered():
            # Chromium may forget a notification if it is asked for its list while showing it.
            tools.send("ServiceWorker.deliverPushMessage", pushed)
            page.wait_for_timeout(500)
            return page.evaluate(shown)

        ((title, body, link),) = eventually(delivered)
        assert (title, link) == ("Town", f"/t/{table.id}")
        assert body.startswith("Ruth, it is your move.")

        manifest = json.loads(tools.send("Page.getAppManifest")["data"])
        assert manifest["start_url"].endswith(table.tokens["Ruth"])


@pytest.mark.slow
def test_no_alert_while_the_table_is_on_screen(tmp_path, service):
    with serving(tmp_path / "db", service) as server:
        table = server.table(TOWN)
        for seat in ("Ruth", "Sam"):
            alert(table, f"{service.origin}/{seat}", seat)
        with table.socket("Ruth") as socket:
            socket.recv()
            table.play(FIGHT)
            service.has(1)
            assert [post.path for post in service.posts] == ["/Sam"]
        service.has(2)
        assert service.posts[1].path == "/Ruth"


@pytest.mark.slow
def test_a_big_screen_is_not_its_owner_looking(tmp_path, service, screens):
    with serving(tmp_path / "db", service) as server:
        table, ruth = server.table(TOWN), screens(server)
        alert(table, f"{service.origin}/ruth")
        ruth.sit(table, "Ruth").page.goto(f"/t/{table.id}/screen")
        table.play(FIGHT)
        expect(ruth.page.locator("#waiting")).to_contain_text("Ruth")
        service.has(1)
        assert "Ruth, it is your move" in service.bodies()[0]["text"]


@pytest.mark.slow
def test_a_bot_that_was_due_moves_after_a_restart_with_nobody_there(tmp_path, service):
    with serving(tmp_path / "db", service) as server:
        table = server.table(TOWN)
        story = {"action": "on", "kind": "story", "address": f"{service.origin}/story"}
        table.page("/alerts", form=story)
        table.play("GM: set Sam bot random", "GM: conflict cool Sam vs Ruth", "Ruth: bring Grit")
        server.kill()
        server.start()
        eventually(lambda: "Sam brought" in str(service.bodies()))
