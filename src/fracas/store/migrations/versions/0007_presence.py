"""The seats that are connected to each process."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "presence",
        sa.Column("process", sa.Text, primary_key=True),
        sa.Column("seats", sa.JSON, nullable=False),
        sa.Column("until", sa.Double, nullable=False),
    )
