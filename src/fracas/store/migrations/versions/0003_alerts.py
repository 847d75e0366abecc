"""Where a seat's alerts go, the outbox, and the key that signs a push."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("seats", sa.Column("receivers", sa.JSON))
    owner = sa.ForeignKey("tables.id", ondelete="CASCADE")
    op.create_table(
        "outbox",
        sa.Column("table_id", sa.Text, owner, primary_key=True),
        sa.Column("receiver", sa.Text, primary_key=True),
        sa.Column("reason", sa.Text, primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("due", sa.Double, nullable=False, index=True),
        sa.Column("tries", sa.Integer, nullable=False),
    )
    op.create_table(
        "keys",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
