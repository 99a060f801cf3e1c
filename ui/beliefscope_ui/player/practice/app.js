/** The practice page, inside the Streamlit app. */

import { mounting } from "../hosts/app.js";
import { practice } from "./practice.js";

export const mount = mounting(practice);
