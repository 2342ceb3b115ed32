#!/bin/sh
# A match notices a changed program, but not one behind a wrapper.
exec ambidex
