// Pan and zoom. Panning moves a layer that the browser has already drawn, so its cost does not
// depend on the size of the chart.

import { byId } from "../dom.js";

const MARGIN = 24;
const [FARTHEST, NEAREST] = [0.03, 3];
/** Below this, labels cannot be read. */
const LEGIBLE = 0.62;

/** @typedef {{ x: number, y: number, scale: number }} Pose */

export class Camera {
  #viewport = byId("chart");
  /** @type {Pose} */
  pose = { x: 0, y: 0, scale: 1 };

  /** @param {Pose} pose */
  moveTo(pose) {
    const { scale } = this.pose;
    this.pose = pose;
    byId("pan").style.transform = `translate(${Math.round(pose.x)}px, ${Math.round(pose.y)}px)`;
    if (pose.scale !== scale) byId("zoom").style.transform = `scale(${pose.scale})`;
  }

  /**
   * @param {number} across
   * @param {number} down
   */
  pan(across, down) {
    this.moveTo({ ...this.pose, x: this.pose.x + across, y: this.pose.y + down });
  }

  /**
   * @param {number} factor
   * @param {{ x: number, y: number }} pivot The place on the screen that stays where it is.
   */
  zoom(factor, pivot = this.#middle()) {
    const { x, y, scale: old } = this.pose;
    const scale = Math.min(NEAREST, Math.max(FARTHEST, old * factor));
    const ratio = scale / old;
    this.moveTo({ x: pivot.x - (pivot.x - x) * ratio, y: pivot.y - (pivot.y - y) * ratio, scale });
  }

  /** @param {Box} box */
  fit(box) {
    const { clientWidth, clientHeight } = this.#viewport;
    const across = (clientWidth - MARGIN) / box.width;
    this.#centre(
      box,
      Math.max(FARTHEST, Math.min(1.15, across, (clientHeight - MARGIN) / box.height)),
    );
  }

  /**
   * Shows all of a chart if it can then be read, and otherwise the part around `start`.
   * @param {Box} whole
   * @param {Box | undefined} start
   */
  introduce(whole, start) {
    this.fit(whole);
    if (start && this.pose.scale < 0.45) this.#centre(start, LEGIBLE * 1.2);
  }

  /**
   * Brings `box` into view, and near enough to read.
   * @param {Box} box
   */
  reveal(box) {
    if (this.pose.scale < LEGIBLE) this.#centre(box, LEGIBLE);
    else this.keepInView(box);
  }

  /** @param {Box} box */
  keepInView(box) {
    if (!this.sees(box)) this.#centre(box, this.pose.scale);
  }

  /**
   * Whether the middle of the top of `box`, where its name is, is on the screen.
   * @param {Box} box
   */
  sees(box) {
    const { x, y, scale } = this.pose;
    const [across, down] = [x + (box.x + box.width / 2) * scale, y + (box.y + 16) * scale];
    const { clientWidth, clientHeight } = this.#viewport;
    return across > 8 && across < clientWidth - 8 && down > 8 && down < clientHeight - 8;
  }

  /**
   * How far the corner of `box` is from the middle of the screen.
   * @param {Box} box
   */
  distanceTo(box) {
    const [{ x, y, scale }, middle] = [this.pose, this.#middle()];
    return Math.hypot(x + box.x * scale - middle.x, y + box.y * scale - middle.y);
  }

  #middle() {
    return { x: this.#viewport.clientWidth / 2, y: this.#viewport.clientHeight / 2 };
  }

  /**
   * @param {Box} box
   * @param {number} scale
   */
  #centre(box, scale) {
    const middle = this.#middle();
    const top = middle.y - (box.height * scale) / 2;
    const y = Math.max(top, MARGIN / 2) - box.y * scale;
    this.moveTo({ x: middle.x - (box.x + box.width / 2) * scale, y, scale });
  }
}
