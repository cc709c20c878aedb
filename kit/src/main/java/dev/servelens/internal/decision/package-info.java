/** The decision page: what to do, what it costs, and what could overturn it. */
package dev.servelens.internal.decision;
