/** Tables for scripts: CSV, JSON and the stored report. */
package dev.servelens.internal.render.data;
