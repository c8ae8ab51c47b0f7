"""Records of games: `.game`, SGF and PGN. See docs/records.md."""

from pierule._records import typed
from pierule._records.record import Record, parse_record, read_record, record_text, write_record

__all__ = ["Record", "parse_record", "read_record", "record_text", "typed", "write_record"]
