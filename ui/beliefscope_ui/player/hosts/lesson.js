/** A lesson inside the Streamlit app. Only leaving the page needs Streamlit. */

import { proseAlone, Reading } from "../reading/reading.js";
import { mounting } from "./app.js";

/** @import {Ways} from "../reading/types.js" */
/** @import {Component} from "./app.js" */

/**
 * @param {() => Component} component
 * @returns {Ways}
 */
function ways(component) {
  const { origin, pathname } = location;
  const folder = component().data.home ? pathname.replace(/\/?$/, "/") : pathname.replace(/[^/]*\/?$/, "");
  return {
    address: (page, query) => `${origin}${folder}${page}?${new URLSearchParams(query)}`.replace(/\?$/, ""),
    go: (page, query) => component().setTriggerValue("go", { page, query }),
    play: (step) => component().setTriggerValue("play", step),
  };
}

const withCases = mounting(
  (parent, host, payload, component) =>
    new Reading(parent, host, payload, component().data.page, ways(component)).player,
);

/** @param {Component} component */
export function mount(component) {
  const { parentElement, data } = component;
  if (data.desk) return withCases(component);
  if (!parentElement.querySelector(".reading"))
    proseAlone(
      parentElement,
      data.page,
      ways(() => component),
    );
}
