/** {@code servelens.yaml}: what a study's files cannot say. */
package dev.servelens.internal.study.file;
