"""Prints what each URL answers, or what a direct connection to an address does."""
import socket
import sys
import urllib.request

for place in sys.argv[1:]:
    try:
        if "://" in place:
            print(place, urllib.request.urlopen(place).read().decode())
        else:
            print(place, socket.create_connection((place, 80), timeout=5))
    except OSError as error:
        print(place, error)
