// An export writes data.js. Both are deflated bytes, as Base64.

export const MODULE: string;
export const PROJECT: string;
