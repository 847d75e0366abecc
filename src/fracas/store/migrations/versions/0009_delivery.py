"""How much of a long post has been sent, and why the bot cannot post to a channel."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("outbox", sa.Column("piece", sa.Integer, nullable=False, server_default="0"))
    op.add_column("ties", sa.Column("fault", sa.Text, nullable=False, server_default=""))
