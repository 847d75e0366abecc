"""Pictures."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    owner = sa.ForeignKey("tables.id", ondelete="CASCADE")
    op.create_table(
        "pictures",
        sa.Column("table_id", sa.Text, owner, primary_key=True),
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
