/** What stands around a tool's output: prefixes, commands, headings and labels. */
package dev.servelens.internal.read.terminal;
