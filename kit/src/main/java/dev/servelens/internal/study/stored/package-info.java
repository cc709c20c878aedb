/** Opens a stored report as the study that it was made from. */
package dev.servelens.internal.study.stored;
