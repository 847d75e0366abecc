"""A second link for a seat, which the GM can be shown."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("seats", sa.Column("spare_hash", sa.Text))
