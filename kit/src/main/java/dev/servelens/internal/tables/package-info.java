/** The tables that {@code table NAME} prints. Their names and column names are a contract. */
package dev.servelens.internal.tables;
