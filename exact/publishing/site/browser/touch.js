// Makes each tap on the keypad count exactly once.
//
// A browser makes no click of a tap while another finger is down, as when two thumbs take turns. So
// each touch that lifts on or near its control clicks it here. Only then is the browser's own click dropped.

const NEAR_PIXELS = 12; // a thumb rolls about this far as it lifts; a slide further off cancels the tap

function isNear(control, { clientX, clientY }) {
  const { left, right, top, bottom } = control.getBoundingClientRect();
  return Math.max(left - clientX, clientX - right, top - clientY, clientY - bottom) <= NEAR_PIXELS;
}

function clickOnEachTouch(controls) {
  let hasClicked = false;
  // A touch's events all go to the element on which it came down.
  document.addEventListener("pointerup", (event) => {
    hasClicked = event.pointerType === "touch" && event.target.matches(controls) && isNear(event.target, event);
    if (hasClicked) event.target.click();
  });
  // The browser may aim its click at a neighbouring key. One made above, or by the keyboard, has a `detail` of 0.
  document.addEventListener("click", (event) => {
    if (!hasClicked || !event.detail) return;
    event.stopPropagation();
    event.preventDefault();
  }, true);
}
