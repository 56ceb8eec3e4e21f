// The server's picture of one machine, with what the page adds to it.

import { render, svg } from "../dom.js";
import { arrowed } from "../widgets.js";

/**
 * @param {Element | null | undefined} group
 * @returns {Box | undefined}
 */
function boxOf(group) {
  const rect = group?.querySelector("rect");
  if (!rect) return undefined;
  const { x, y, width, height } = rect;
  return {
    x: x.baseVal.value,
    y: y.baseVal.value,
    width: width.baseVal.value,
    height: height.baseVal.value,
  };
}

/**
 * @param {Box} box
 * @param {boolean} isFolded
 */
function foldButton(box, isFolded) {
  const [x, y] = [box.x + box.width - 15, box.y + 16];
  const sign = `M${x - 3.5} ${y}h7${isFolded ? `M${x} ${y - 3.5}v7` : ""}`;
  const title = svg("title", {}, isFolded ? "Unfold" : "Fold");
  return svg(
    "g",
    { class: "fold" },
    title,
    svg("circle", { cx: x, cy: y, r: 9 }),
    svg("path", { d: sign }),
  );
}

export class Drawing {
  /** @type {Map<number, Element>} */
  #states = new Map();
  /** @type {Map<number, Element[]>} */
  #rules = new Map();
  /** @type {Map<string, Set<Element>>} */
  #painted = new Map();
  #overlay = svg("g", { class: "overlay" });

  /**
   * @param {string} source
   * @param {Machine} machine
   */
  constructor(source, machine) {
    const parsed = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
    this.root = document.importNode(parsed, true);
    this.machine = machine;
    /** @type {Box} */
    this.whole = {
      x: 0,
      y: 0,
      width: Number(parsed.getAttribute("width")),
      height: Number(parsed.getAttribute("height")),
    };
    for (const group of this.root.querySelectorAll("[data-state]")) this.#adoptState(group);
    for (const group of this.root.querySelectorAll("[data-rule]")) this.#adoptRule(group);
    this.root.append(this.#overlay);
  }

  /** @param {Element} group */
  #adoptState(group) {
    const id = Number(group.getAttribute("data-state"));
    const [{ path = "", description, hasChildren } = {}, box] = [
      this.machine.states[id],
      boxOf(group),
    ];
    this.#states.set(id, group);
    group.setAttribute("data-path", path);
    group.append(svg("title", {}, description ? `${path}\n${description}` : path));
    if (hasChildren && box) group.append(foldButton(box, group.classList.contains("folded")));
  }

  /** @param {Element} group */
  #adoptRule(group) {
    const id = Number(group.getAttribute("data-rule"));
    const { name = "", description = "" } = this.machine.rules[id] ?? {};
    this.#rules.set(id, [...(this.#rules.get(id) ?? []), group]);
    group.append(svg("title", {}, `${arrowed(name)}\n${description}`.trim()));
    const line = group.querySelector(".line")?.getAttribute("d");
    // A thin line is hard to click.
    if (line) group.append(svg("path", { class: "reach", d: line }));
  }

  /** @param {number | null} id */
  stateBox(id) {
    return boxOf(this.#states.get(id ?? -1));
  }

  /** @param {number | null} id */
  ruleBox(id) {
    return boxOf(this.#rules.get(id ?? -1)?.find((it) => it.classList.contains("label")));
  }

  /** @param {string} path */
  boxAt(path) {
    return this.stateBox(this.machine.states.findIndex((it) => it.path === path));
  }

  /** Each drawn state's path and box. */
  boxes() {
    return [...this.#states.keys()].flatMap((id) => {
      const [path, box] = [this.machine.states[id]?.path, this.stateBox(id)];
      return path && box ? [{ path, box }] : [];
    });
  }

  /**
   * Gives the class `name` to these parts and no others. It touches only those that change.
   * @param {string} name
   * @param {{ states?: (number | null)[], rules?: (number | null)[] }} parts
   */
  paint(name, { states = [], rules = [] }) {
    const wanted = new Set([
      ...states.flatMap((id) => this.#states.get(id ?? -1) ?? []),
      ...rules.flatMap((id) => this.#rules.get(id ?? -1) ?? []),
    ]);
    for (const element of this.#painted.get(name) ?? []) {
      if (!wanted.has(element)) element.classList.remove(name);
    }
    for (const element of wanted) element.classList.toggle(name, true);
    this.#painted.set(name, wanted);
  }

  /** @param {Child[]} shapes */
  overlay(shapes) {
    render(this.#overlay, shapes);
  }
}
