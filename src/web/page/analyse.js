// Analysis: the engine's lines, own variations, and FEN and PGN in and out.

const analysis = {
  /** @type {Findings["lines"]} */
  lines: [],
  /** @type {Step | undefined} */
  threat: undefined,
};

/** @type {Mode} */
const analyseMode = {
  tab: "analyse",
  canMove: () => true,
  move: branchOut,
  update: think,
  leave: () => showLines(null),
  decorate: () => ({
    arrows: [
      ...analysis.lines.map(({ steps }, rank) => ({ squares: steps[0].squares ?? "", kind: rank ? "lesser" : "" })),
      ...(analysis.threat ? [{ squares: analysis.threat.squares ?? "", kind: "threat" }] : []),
    ],
  }),
};

/**
 * Goes on from the current place. A game that has been played, or is over, keeps its main line.
 * @param {Step} step
 */
function branchOut(step) {
  // Any first move would be its main line.
  if (view.game.sitting && !rootOf(view.game).children.length) {
    setMode("analyse", { ...wholeOf(view.game), id: freshId(), sitting: undefined, result: "*" });
  }
  const { game } = view;
  let { place } = view;
  const isClosed = game.result !== "*" || game.sitting || game.limit;
  if (isClosed && place.parent && !place.children.length && !turnOff(place)) {
    const { board, number, move, squares } = place.step;
    place = place.parent.children.slice(1).find((other) => other.step.squares === squares) ?? addChild(place.parent, { board, number, move, squares });
  }
  const next = place.children.find((child) => child.step.squares === step.squares) ?? addChild(place, step);
  save(game);
  showGame(game, next);
}

async function think() {
  const { position } = app;
  const game = settingOf(view.game, view.place);
  if (!position) return;
  field("fen").value = position.fen;
  byId("pass").hidden = position.moves[0]?.to !== null;
  setDisabled("prune", !view.place.parent || (!turnOff(view.place) && Boolean(view.game.sitting || view.game.limit || view.game.result !== "*")));
  setDisabled("play-on", Boolean(position.outcome));
  byId("lines").style.setProperty("--lines", field("is-thinking").checked ? field("line-count").value : "0");
  showLines(null);
  if (!position.moves.length) byId("depth").textContent = `The game is over: ${position.outcome?.reason}.`;
  if (!field("is-thinking").checked || !position.moves.length) return void ask("stop", {});
  if (field("shows-threat").checked && !position.check) {
    // It is refused where the opponent would have no move.
    const threat = (await ask("search", { game, isThreat: true, millis: 150 }).catch(() => null))?.lines[0];
    analysis.threat = threat?.steps[0];
    byId("threat").textContent = threat ? `Threat: ${threat.steps.slice(0, 5).map(moveOf).join(" ")} (${threat.value})` : "No threat";
  }
  showLines(await ask("search", { game, lines: Number(field("line-count").value) }, showLines));
}

/** @param {Findings | null} findings */
function showLines(findings) {
  const arrows = () => JSON.stringify(analyseMode.decorate?.());
  const drawn = arrows();
  analysis.lines = findings?.lines ?? [];
  if (!findings) [analysis.threat, byId("threat").textContent] = [undefined, ""];
  byId("depth").textContent = findings ? `depth ${findings.depth}, ${findings.nodes.toLocaleString("en")} nodes` : "";
  // The buttons stay, so that news costs no click and no focus.
  const list = byId("lines");
  while (list.children.length > analysis.lines.length) list.lastChild?.remove();
  analysis.lines.forEach(({ value, steps }, rank) => {
    const row = list.children[rank] ?? list.appendChild(button({}, () => makeMove(analysis.lines[rank].steps[0].squares ?? "")));
    row.replaceChildren(html("b", { style: "pointer-events: none" }, value), steps.map((step, ply) => numberedMoveOf(step, !ply)).join(" "));
  });
  byId("bar").classList.toggle("flipped", view.isFlipped);
  if (findings) {
    byId("bar").setAttribute("aria-label", `Evaluation ${findings.lines[0].value}`);
    byId("bar").firstElementChild?.setAttribute("style", `height: ${findings.lines[0].chances}%`);
  }
  if (!hand.isDragging && arrows() !== drawn) redraw();
}

/** @param {{text: string} | {bytes: string}} source */
async function importGames(source) {
  const { games, problems } = /** @type {Reading} */ (await ask("read", { ...source, rules: view.game.rules }));
  const batch = freshId();
  games.forEach((game, index) => enlist(Object.assign(game, { id: `${batch}-${String(index).padStart(4, "0")}` })));
  view.overview.skipped.push(...problems);
  listGames();
  openGame(games[0]);
  // Opening a game clears the warnings.
  warn(problems.slice(0, 3).join("; "));
  games.forEach(save);
}

function bindAnalysis() {
  const write = () => ask("write", { game: wholeOf(view.game) });
  for (const id of ["is-thinking", "shows-threat", "line-count"]) byId(id).onchange = think;
  byId("upload").onchange = async () => {
    const file = field("upload").files?.[0];
    if (file && file.size > LARGEST_MESSAGE) return warn("That file is larger than the limit of 16 MB.");
    if (file) await importGames({ bytes: Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join("") });
    field("upload").value = "";
  };
  bindButtons({
    pass: () => makeMove("0000"),
    prune() {
      const { parent } = view.place;
      if (!parent) return;
      parent.children = parent.children.filter((child) => child !== view.place);
      save(view.game);
      showGame(view.game, parent);
    },
    edit: () => setMode("edit"),
    "play-on": () => prepareGame(app.position?.fen),
    import: () => importGames({ text: field("text").value }),
    export: async () => (field("text").value = await write()),
    async download() {
      const href = URL.createObjectURL(new Blob([await write()], { type: "application/x-chess-pgn" }));
      html("a", { href, download: "game.pgn" }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
    discard() {
      if (!confirm(`Delete ${titleOf(view.game)} from this browser?`)) return;
      localStorage.removeItem(GAME_KEY + view.game.id);
      view.games = view.games.filter((game) => game !== view.game);
      listGames();
      return view.games.length ? openGame(view.games[0]) : prepareGame();
    },
  });
}
