/** Ties each run to the server start that served it. */
package dev.servelens.internal.join.link;
