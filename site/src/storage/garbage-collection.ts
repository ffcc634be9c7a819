/**
 * Deletes unreferenced assets, and what deleted projects leave behind. Plain http has no
 * `navigator.locks`, and another tab may be about to store a reference. So an asset is first marked,
 * and is deleted only if a collection a day later finds it still unreferenced. Putting it again
 * removes the mark, in a transaction that cannot overlap this one.
 */
import { promisifyRequest } from "idb-keyval";
import * as v from "valibot";
import {
  COLLECTION_KEY,
  DATABASE_KEYS,
  findStepRefs,
  getProgramRevisionKey,
  getStepKey,
  PROGRAM_FALLBACK_PREFIX,
} from "./keys";
import { getProgramScope, listProjectIds } from "./playground";
import type { Store } from "./store";

const GRACE_PERIOD_MS = 24 * 60 * 60_000;

const hasExpired = (time: number) => Date.now() - time >= GRACE_PERIOD_MS;

async function purgeDeletedProjects(store: Store): Promise<void> {
  for (const stepRef of findStepRefs(store.listKeys(), ["deletionTime"])) {
    const timeKey = getStepKey("deletionTime", stepRef);
    if (!hasExpired(store.read(timeKey, v.number()) ?? 0)) continue;
    if (!listProjectIds(store).includes(stepRef.step)) {
      const scope = getProgramScope(stepRef);
      const { codeHistory, projectHistory, programStorage } = DATABASE_KEYS;
      await store.database.runTransaction(async (objectStore) => {
        for (const key of [codeHistory(stepRef), projectHistory(stepRef), programStorage(scope)]) {
          objectStore.delete(store.keyPrefix + key);
        }
      });
      store.write(getStepKey("hangFlag", stepRef), undefined);
      store.write(getProgramRevisionKey(scope), undefined);
      store.write(PROGRAM_FALLBACK_PREFIX + scope, undefined);
    }
    store.write(timeKey, undefined);
  }
}

/** Anything that looks like a hash counts, so that a later release's references count too. */
function findHashes(value: unknown): string[] {
  return JSON.stringify(value)?.match(/[0-9a-f]{64}/g) ?? [];
}

function sweepAssets(store: Store): Promise<void> {
  const assetPrefix = store.keyPrefix + DATABASE_KEYS.asset("");
  return store.database.runTransaction(async (objectStore) => {
    const siteKeys = (await promisifyRequest(objectStore.getAllKeys()))
      .map(String)
      .filter((key) => key.startsWith(store.keyPrefix));
    const { assetKeys = [], otherKeys = [] } = Object.groupBy(siteKeys, (key) =>
      key.startsWith(assetPrefix) ? "assetKeys" : "otherKeys",
    );
    const referenced = new Set<string>();
    const addReferences = (value: unknown) => {
      for (const hash of findHashes(value)) referenced.add(hash);
    };
    for (const key of otherKeys) addReferences(await promisifyRequest(objectStore.get(key)));
    for (const key of store.listKeys()) addReferences(store.read(key, v.unknown()));

    for (const assetKey of assetKeys) {
      const hash = assetKey.slice(assetPrefix.length);
      const markKey = store.keyPrefix + DATABASE_KEYS.assetMark(hash);
      const markTime = await promisifyRequest<number | undefined>(objectStore.get(markKey));
      if (referenced.has(hash)) objectStore.delete(markKey);
      else if (markTime === undefined) objectStore.put(Date.now(), markKey);
      else if (hasExpired(markTime)) for (const key of [assetKey, markKey]) objectStore.delete(key);
    }
  });
}

/** Collects at most once in each grace period, whichever tab calls it. */
export async function collectGarbageIfDue(store: Store): Promise<void> {
  if (store.isClosed || !hasExpired(store.read(COLLECTION_KEY, v.number()) ?? Date.now())) return;
  await purgeDeletedProjects(store);
  await sweepAssets(store);
  store.write(COLLECTION_KEY, Date.now());
}
