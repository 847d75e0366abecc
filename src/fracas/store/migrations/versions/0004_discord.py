"""A table's Discord channel, and the Discord user at a seat."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("seats", sa.Column("account", sa.Text))
    owner = sa.ForeignKey("tables.id", ondelete="CASCADE")
    op.create_table(
        "ties",
        sa.Column("table_id", sa.Text, owner, primary_key=True),
        sa.Column("channel", sa.Text, nullable=False, unique=True),
        sa.Column("told", sa.Integer, nullable=False),
        sa.Column("call", sa.Text, nullable=False),
        sa.Column("seal", sa.Text, nullable=False),
        sa.Column("asked", sa.JSON, nullable=False),
    )
