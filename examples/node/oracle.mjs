// A membership oracle in Node: which flags does a RegExp take together?
// Run `npm ci`, then `node examples/node/oracle.mjs [PORT]`. It prints its address.

import { fileURLToPath } from "node:url";

import grpc from "@grpc/grpc-js";
import protoLoader from "@grpc/proto-loader";

/** @typedef {{values: number[], unknown: number[]}} Instance */
/** @typedef {{label: string, note: string}} Answer */

const FLAGS = Object.entries({
  global: "g",
  ignoreCase: "i",
  multiline: "m",
  unicode: "u",
  unicodeSets: "v",
  sticky: "y",
});

/**
 * It is quick and always says the same, so a retry may simply run it again. A costly one would
 * keep its replies by `requestId`.
 * @param {Instance} instance
 * @returns {Answer}
 */
function classify({ values, unknown }) {
  if (unknown.length > 0) return { label: "LABEL_UNKNOWN", note: "" };
  const flags = FLAGS.filter((_, i) => values[i] === 1).map(([, letter]) => letter);
  try {
    new RegExp("a", flags.join(""));
    return { label: "LABEL_POSITIVE", note: "" };
  } catch (error) {
    return { label: "LABEL_NEGATIVE", note: String(error) };
  }
}

/** @param {Instance} instance */
function fits({ values }) {
  return values.length === FLAGS.length && values.every((value) => value === 0 || value === 1);
}

/** @type {grpc.handleUnaryCall<object, object>} */
const onDescribe = (_call, reply) => {
  reply(null, {
    features: FLAGS.map(([name]) => ({ name, kind: "FEATURE_KIND_BOOLEAN" })),
    conceptName: "a valid set of flags",
    capabilities: ["CAPABILITY_MEMBERSHIP"],
  });
};

/** @type {grpc.handleUnaryCall<{instances: Instance[]}, object>} */
const onClassify = ({ request: { instances } }, reply) => {
  if (!instances.every(fits)) {
    const details = `an instance is ${FLAGS.length} values, each 0 or 1`;
    reply({ code: grpc.status.INVALID_ARGUMENT, details });
    return;
  }
  const answers = instances.map(classify);
  reply(null, { labels: answers.map((a) => a.label), notes: answers.map((a) => a.note) });
};

const contract = protoLoader.loadSync(
  fileURLToPath(new URL("../../proto/querist/v1/oracle.proto", import.meta.url)),
  { longs: Number, arrays: true },
);
/** @param {string} name */
const service = (name) => /** @type {grpc.ServiceDefinition} */ (contract[`querist.v1.${name}`]);

const server = new grpc.Server();
server.addService(service("OracleInfo"), { Describe: onDescribe });
server.addService(service("MembershipOracle"), { Classify: onClassify });
const address = `127.0.0.1:${process.argv[2] ?? 0}`;
server.bindAsync(address, grpc.ServerCredentials.createInsecure(), (error, port) => {
  if (error) throw error;
  console.log(`grpc://127.0.0.1:${port}`);
});
