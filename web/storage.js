// Copies of unsaved work, kept in IndexedDB under paths. A page holds a Web Lock on each folder of
// its own, so a folder whose lock is free has lost its page.

import { addRecoveredFile, reportFailedCopy } from "./cellwright.js";

const FILES = "files";
let database;
let hasWarned = false;

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const files = (mode) => database.transaction(FILES, mode).objectStore(FILES);

/** Every path in a folder: "0" follows "/". */
const inside = (folder) => IDBKeyRange.bound(`${folder}/`, `${folder}0`, false, true);

/** Resolves to whether the lock was free. It is then held until the page is gone. */
const lock = (folder) =>
  new Promise((resolve, reject) => {
    const hold = (granted) => {
      resolve(Boolean(granted));
      return granted && new Promise(() => {});
    };
    navigator.locks.request(`cellwright/${folder}`, { ifAvailable: true }, hold).catch(reject);
  });

function warn(error) {
  if (!hasWarned) reportFailedCopy(error?.name ?? "the browser refused");
  hasWarned = true;
}

function change(edit) {
  try {
    const { transaction } = edit(files("readwrite"));
    transaction.onabort = () => warn(transaction.error);
    // Or it would wait for this page's next turn, which a page that is closing never has.
    transaction.commit();
  } catch (error) {
    warn(error);
  }
}

/** Opens the storage if the browser allows it, and hands the app what other pages have left. */
export async function openStorage() {
  // Only a secure page has locks.
  if (!navigator.locks) return;
  const opening = indexedDB.open("cellwright", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
  database = await outcome(opening);
  const paths = await outcome(files().getAllKeys());
  for (const folder of new Set(paths.map((path) => path.slice(0, path.lastIndexOf("/"))))) {
    if (!(await lock(folder))) continue;
    for (const path of await outcome(files().getAllKeys(inside(folder)))) {
      addRecoveredFile(path, await outcome(files().get(path)));
    }
  }
}

export const canStore = () => Boolean(database);

/** Names a folder of this page's own. Later ones sort later. */
export function newFolder(root) {
  // Otherwise the browser may clear the copies when it runs short of room.
  navigator.storage?.persist?.().catch(() => {});
  const folder = `${root}${Date.now()}-${crypto.randomUUID()}`;
  lock(folder).catch(warn);
  return folder;
}

export const removeFolder = (folder) => change((store) => store.delete(inside(folder)));

/** The bytes are a view of the app's memory, all of which would be stored with them. */
export const store = (path, bytes) => change((store) => store.put(bytes.slice(), path));
