// The canvas and the clipboard: see screen.h.
const canvas = document.querySelector("canvas"), sheet = document.createElement("canvas");

// It has a pixel for each of the device's, so that nothing is blurred.
function fitCanvas() {
    const room = $("stage").getBoundingClientRect();
    const [width, height] = [room.width, room.height].map(side => Math.max(Math.floor(side * devicePixelRatio), 1));
    Object.assign(canvas, {width, height});
    Object.assign(canvas.style, {width: width / devicePixelRatio + "px", height: height / devicePixelRatio + "px"});
    call("resize", width, height, Math.round(devicePixelRatio));
}

const SCREEN = {
    page_clear(colour) {
        const context = canvas.getContext("2d", {alpha: false});
        context.fillStyle = "#" + colour.toString(16).padStart(6, "0");
        context.fillRect(0, 0, canvas.width, canvas.height);
    },
    page_draw(address, width, height, x, y, shownWidth, shownHeight) {
        const context = canvas.getContext("2d", {alpha: false});
        const pixels = new ImageData(new Uint8ClampedArray(core.memory.buffer, address >>> 0, 4 * width * height), width);
        if (width === shownWidth) return context.putImageData(pixels, x, y);
        if (sheet.width < width || sheet.height < height) {
            Object.assign(sheet, {width: Math.max(sheet.width, width), height: Math.max(sheet.height, height)});
        }
        sheet.getContext("2d").putImageData(pixels, 0, 0);
        context.imageSmoothingEnabled = false;
        context.drawImage(sheet, 0, 0, width, height, x, y, shownWidth, shownHeight);
    },
    // Unlike navigator.clipboard, this also works in a page that came by plain HTTP.
    page_set_clipboard(address) {
        const fill = event => (event.clipboardData.setData("text/plain", stringAt(address)), event.preventDefault());
        addEventListener("copy", fill);
        document.execCommand("copy");
        removeEventListener("copy", fill);
    },
};

