# For OpenBench: make [EXE=name] [EVALFILE=network] [FEATURES=tune]
EXE ?= ambidex
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)

.PHONY: all
all:
	$(if $(EVALFILE),AMBIDEX_CHESS_NET="$(EVALFILE)") cargo build --release --locked --features "$(FEATURES)" --target-dir target
	cp target/release/ambidex$(SUFFIX) "$(EXE)$(SUFFIX)"
