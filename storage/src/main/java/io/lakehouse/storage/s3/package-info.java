/** The object store on Amazon S3 and on services that speak its protocol. */
@NullMarked
package io.lakehouse.storage.s3;

import org.jspecify.annotations.NullMarked;
