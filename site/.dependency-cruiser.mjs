/** The layers of site/src, which docs/architecture.md describes. Imports go from first to last. */
const PAGE_LAYERS = [
  ["apps/"],
  ["features/"],
  ["session/"],
  ["editor/", "storage/", "client/"],
  ["ui/"],
  ["protocol/", "i18n/"],
];
const STAGE_LAYERS = [
  ["stage/[^/]+$"],
  ["stage/scheduling/", "stage/bridge/", "stage/tools/"],
  ["stage/canvas/", "stage/dom/"],
  ["stage/platform/"],
  ["protocol/", "i18n/"],
];

const toPattern = (paths) => `^src/(${paths.join("|")})`;

/** A member of a layer imports only itself and the layers after its own. */
const createLayerRules = (layers) =>
  layers.flatMap((layer, index) =>
    layer.map((member) => ({
      name: `layer ${member}`,
      severity: "error",
      from: { path: toPattern([member]) },
      to: { path: "^src/", pathNot: toPattern([member, ...layers.slice(index + 1).flat()]) },
    })),
  );

export default {
  forbidden: [
    ...createLayerRules(PAGE_LAYERS),
    ...createLayerRules(STAGE_LAYERS),
    { name: "no-cycles", severity: "error", from: {}, to: { circular: true } },
    {
      name: "no-unknown-directories",
      severity: "error",
      from: {},
      to: { path: "^src/", pathNot: toPattern([PAGE_LAYERS, STAGE_LAYERS].flat(2)) },
    },
  ],
  options: { doNotFollow: { path: "node_modules" }, tsPreCompilationDeps: true },
};
