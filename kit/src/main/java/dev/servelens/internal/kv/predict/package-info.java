/** What a model's {@code config.json} says about the size of its KV cache. */
package dev.servelens.internal.kv.predict;
