"""The seats that each browser holds."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    owner = sa.ForeignKey("tables.id", ondelete="CASCADE")
    op.create_table(
        "browser_seats",
        sa.Column("table_id", sa.Text, owner, primary_key=True),
        sa.Column("browser", sa.Text, primary_key=True, index=True),
        sa.Column("token_hash", sa.Text, nullable=False),
        sa.Column("sealed", sa.LargeBinary, nullable=False),
        sa.Column("taken", sa.Double, nullable=False),
    )
