/** The entry point of a lab's page. */
import "./lab.css";
import { installWorksheet } from "../features/worksheet/worksheet";
import type { LabPageData } from "../protocol/page-data";
import { createBrowserStore } from "../storage/browser-store";
import { PLAYGROUND_SLUG } from "../storage/playground";
import { connectDisplayMenu } from "../ui/display-settings";
import { mountLabPage } from "./lab-page";

// This bundle is in `<site>/assets/`. The site's path is part of every storage key.
const store = createBrowserStore(new URL("..", import.meta.url).pathname);
const pageData: LabPageData = JSON.parse(document.getElementById("page-data")?.textContent ?? "");

mountLabPage(document.body, pageData, store);
connectDisplayMenu();
if (pageData.lab.slug !== PLAYGROUND_SLUG) installWorksheet(pageData.lab);
