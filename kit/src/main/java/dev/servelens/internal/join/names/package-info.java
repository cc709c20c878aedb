/** What the names of files and folders say. */
package dev.servelens.internal.join.names;
