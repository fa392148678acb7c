export { activeSheet } from "./worksheets";
