/** JSON as programs and people save it, read into a light tree that knows its lines. */
package dev.servelens.internal.read.json;
