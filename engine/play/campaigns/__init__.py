"""Campaigns: what happens between battles, and a campaign in progress."""
