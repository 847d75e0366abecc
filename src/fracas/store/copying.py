"""Copying a live store into an empty one, of either kind."""

from fracas.store.base import Store
from fracas.store.rows import StoreError, Write


def copy_tables(source: Store, target: Store) -> tuple[int, list[str]]:
    """Copy each table as it stood at one moment. Return the count, and the unreadable ones."""
    if target.headings():
        raise StoreError(target.name, "already holds tables. A backup needs a new database.")
    copied, unreadable = 0, []
    # These are read first, so that none is ahead of its log.
    bindings = {binding.table_id: binding for binding in source.bindings.all()}
    for heading in source.headings():
        try:
            stored = source.load(heading.id)
            browsers = source.browsers.seats(None, heading.id)
            pictures = source.pictures(heading.id)  # after the log, so that it lacks none
        except StoreError as fault:  # the rest are still worth saving
            unreadable.append(f"{heading.id} ({heading.title}): {fault}")
            continue
        if stored:
            write = Write(heading.id, 0, stored.records, stored.seats, stored.secrets, heading)
            target.commit([write._replace(pictures=pictures)])
            if browsers:
                target.browsers.add(browsers)
            if heading.id in bindings:
                target.bindings.add(bindings[heading.id])
            copied += 1
    for name, value in source.keys().items():  # or no phone would take this copy's alerts
        target.key(name, value)
    target.seal()
    return copied, unreadable
