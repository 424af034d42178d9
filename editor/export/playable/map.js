// Zooming and moving the map, and finding the hex under the pointer.

class MapView {
  /** A hex is then about as wide as a finger, or as the smallest that can be read. */
  static LEAST_ZOOM = matchMedia("(pointer: coarse)").matches ? 0.5 : 0.36;
  port = byId("viewport");
  board = byId("board");
  /** @type {Opened} */
  shape = { number: 0, title: "", extent: [0, 0, 1, 1], steps: [1, 1], shift: 0 };
  zoom = 1;
  isChosen = false;
  wasDragged = false;

  constructor() {
    const port = this.port;
    new ResizeObserver(() => port.clientWidth && this.setZoom(this.isChosen ? this.zoom : this.usualZoom)).observe(
      port,
    );
    port.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoomBy(Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100), event.clientX, event.clientY);
    });
    let [spread, dragged] = [0, 0];
    port.addEventListener("pointerdown", () => {
      [spread, dragged, this.wasDragged] = [0, 0, false];
    });
    port.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "mouse" || !event.buttons) return;
      dragged += Math.hypot(event.movementX, event.movementY);
      this.wasDragged = dragged > 8 && this.zoom > this.wholeZoom * 1.01;
      if (this.wasDragged) port.scrollBy(-event.movementX, -event.movementY);
    });
    port.addEventListener("touchmove", (event) => {
      const [one, other] = event.touches;
      if (!(one && other)) return;
      if (event.cancelable) event.preventDefault();
      const now = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
      if (spread) this.zoomBy(now / spread, (one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2);
      spread = now;
    });
  }

  get wholeZoom() {
    return Math.min(this.port.clientWidth / this.shape.extent[2], this.port.clientHeight / this.shape.extent[3]);
  }

  get usualZoom() {
    return Math.max(this.wholeZoom, MapView.LEAST_ZOOM);
  }

  /** @param {Opened} shape */
  open(shape) {
    [this.shape, this.isChosen] = [shape, false];
    for (const layer of this.board.querySelectorAll("svg")) layer.setAttribute("viewBox", shape.extent.join(" "));
    this.setZoom(this.usualZoom);
    const port = this.port;
    port.scrollTo((port.scrollWidth - port.clientWidth) / 2, (port.scrollHeight - port.clientHeight) / 2);
  }

  /** @param {number} zoom */
  setZoom(zoom) {
    this.zoom = Math.max(this.wholeZoom, Math.min(zoom, 2.5));
    const [, , width, height] = this.shape.extent.map((length) => Math.floor(length * this.zoom));
    this.board.style.cssText = `width:${width}px;height:${height}px;--zoom:${this.zoom}`;
  }

  /** What is at a point of the window stays there. By default it is the middle of the map's room. @param {number} factor */
  zoomBy(
    factor,
    x = this.port.offsetWidth / 2,
    y = this.port.getBoundingClientRect().top + this.port.offsetHeight / 2,
  ) {
    const [across, down] = this.pointAt(x, y);
    this.isChosen = true;
    this.setZoom(this.zoom * factor);
    const [nowAcross, nowDown] = this.pointAt(x, y);
    this.port.scrollBy((across - nowAcross) * this.zoom, (down - nowDown) * this.zoom);
  }

  /** From the window's pixels to the map's units. @param {number} x @param {number} y @returns {Point} */
  pointAt(x, y) {
    const box = this.board.getBoundingClientRect();
    return [this.shape.extent[0] + (x - box.left) / this.zoom, this.shape.extent[1] + (y - box.top) / this.zoom];
  }

  /** Its row and its doubled column. @param {MouseEvent} event @returns {Point} */
  hexAt(event) {
    const [x, y] = this.pointAt(event.clientX, event.clientY);
    const [across, down] = this.shape.steps;
    const nearest = (/** @type {number} */ row) => {
      const shift = (row + this.shape.shift) & 1;
      const col = 2 * Math.round((x / across - shift) / 2) + shift;
      return { hex: /** @type {Point} */ ([row, col]), gap: Math.hypot(x - col * across, y - row * down) };
    };
    const [above, below] = [nearest(Math.floor(y / down)), nearest(Math.floor(y / down) + 1)];
    return (above.gap < below.gap ? above : below).hex;
  }

  /** Move the map if need be, to show all of some points, or else the nearest. @param {Point[]} points */
  reveal(points) {
    const box = this.port.getBoundingClientRect();
    const middle = this.pointAt(box.left + box.width / 2, box.top + box.height / 2);
    const gaps = points.map(
      ([x, y]) => /** @type {Point} */ ([(x - middle[0]) * this.zoom, (y - middle[1]) * this.zoom]),
    );
    gaps.sort((one, other) => Math.hypot(...one) - Math.hypot(...other));
    const shift = (/** @type {0 | 1} */ axis, /** @type {number} */ room) => {
      // Its neighbours should show too.
      const reach = Math.max(0, room / 2 - 170 * this.zoom);
      const along = gaps.map((gap) => gap[axis]);
      const fits = Math.max(...along) - Math.min(...along) < room - 90 * this.zoom;
      const [low, high] = [Math.min, Math.max].map((end) => end(...(fits ? along : along.slice(0, 1))));
      return low === undefined || high === undefined || (low > -reach && high < reach) ? 0 : (low + high) / 2;
    };
    if (points.length) this.port.scrollBy({ left: shift(0, box.width), top: shift(1, box.height), behavior: "smooth" });
  }
}
