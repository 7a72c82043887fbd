from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

from flagboss.store.campaigns import results
from flagboss.store.campaigns.importing import add_results
from flagboss.store.database import Store
from tests.campaigns import fought


def test_two_imports_at_once_make_one_campaign_with_every_battle_and_player(store):
    ready = Barrier(2, timeout=30)

    def run_import(rival):
        waited = []

        def meet(doing, _):
            """Holds each import just before it writes, until the other has also found no campaign."""
            if doing == "Adding them" and not waited:
                waited.append(ready.wait())

        with closing(Store(store.folder)) as own:
            rows = [fought("Red", 5, "Blue", 1), fought("Red", 2, rival, 3)]
            added = add_results(own, results.named_campaign("War"), rows, progress=meet)
        assert waited
        return len(added.new)

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(run_import, ("Green", "Gold"))) == [1, 2]
    (war,) = results.list_campaigns(store)
    assert results.battle_counts(store) == {war.id: 3}
    assert {each.name for each in war.players} == {"Red", "Blue", "Green", "Gold"}
