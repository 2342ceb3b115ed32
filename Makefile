# For OpenBench: make [EXE=name] [EVALFILE=network] [FEATURES=tune]
EXE ?= ambidex
CARGO_TARGET_DIR ?= target
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)

.PHONY: all
all:
	$(if $(EVALFILE),AMBIDEX_CHESS_NET="$(EVALFILE)") cargo build --release --locked --features "$(FEATURES)" --target-dir "$(CARGO_TARGET_DIR)"
	cp "$(CARGO_TARGET_DIR)/release/ambidex$(SUFFIX)" "$(EXE)$(SUFFIX)"
