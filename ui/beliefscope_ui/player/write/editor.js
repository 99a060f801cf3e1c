/** A student's code editor: CodeMirror, from the runtime's folder. */

const PACKAGES = ["state", "view", "commands", "language", "autocomplete", "lang-python"];
/** What a rule can read, for completion after a dot. */
const OF_NODE = ["belief", "neighbours", "prior", "features", "name", "iteration", "random"];
const OF_NEIGHBOUR = ["belief", "weight", "psi", "message", "label", "known", "name"];
/** @type {Record<string, string[]>} */
const MEMBERS = { node: OF_NODE, u: OF_NEIGHBOUR, to: OF_NEIGHBOUR, bs: ["total", "product"] };

/**
 * @typedef {object} Editor
 * @property {() => string} text
 * @property {(text: string) => void} open Start afresh, with nothing to undo.
 * @property {(text: string) => void} replace As an edit, which Undo takes back.
 * @property {(line: number) => void} goTo
 * @property {() => void} destroy
 */

/** @param {any} context */
function members(context) {
  const [owner, begun] = context.matchBefore(/\w+\.\w*/)?.text.split(".") ?? [];
  if (!Object.hasOwn(MEMBERS, owner)) return null;
  return { from: context.pos - begun.length, options: MEMBERS[owner].map((label) => ({ label })), validFor: /^\w*$/ };
}

/**
 * @param {HTMLElement} parent
 * @param {string} runtime
 * @param {{changed: (text: string) => void, run: () => void}} hear
 * @returns {Promise<Editor>}
 */
export async function makeEditor(parent, runtime, hear) {
  const files = [...PACKAGES.map((name) => `codemirror-${name}`), "lezer-highlight"];
  const cm = Object.assign({}, ...(await Promise.all(files.map((file) => import(`${runtime}${file}.js`)))));
  const run = () => (hear.run(), true);
  const extensions = [
    cm.lineNumbers(),
    cm.highlightSpecialChars(),
    cm.highlightActiveLine(),
    cm.history(),
    cm.indentOnInput(),
    cm.indentUnit.of("    "),
    cm.bracketMatching(),
    cm.autocompletion({ override: [members], icons: false }),
    cm.syntaxHighlighting(cm.classHighlighter),
    cm.python(),
    cm.EditorView.lineWrapping,
    cm.keymap.of([{ key: "Mod-Enter", run }, ...cm.defaultKeymap, ...cm.historyKeymap, cm.indentWithTab]),
    cm.EditorView.contentAttributes.of({ "aria-label": "Your rule", tabindex: "0" }),
    cm.EditorView.updateListener.of((/** @type {any} */ { docChanged, state }) => {
      if (docChanged) hear.changed(state.doc.toString());
    }),
  ];
  const view = new cm.EditorView({ parent, root: parent.getRootNode() });
  return {
    text: () => view.state.doc.toString(),
    open: (doc) => view.setState(cm.EditorState.create({ doc, extensions })),
    replace: (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } }),
    goTo(line) {
      const { from, to } = view.state.doc.line(Math.min(line, view.state.doc.lines));
      view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
      view.focus();
    },
    destroy: () => view.destroy(),
  };
}
