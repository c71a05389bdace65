"""Carries notifications to devices, by Firebase Cloud Messaging and Web Push."""
