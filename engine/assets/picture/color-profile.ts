export const PROFILE_WARNING =
  'its colour profile or gamma is not applied, so its colours may differ from the editor. Convert it to sRGB.';

/** Whether an ICC profile calls itself sRGB, which it may do in ASCII or in UTF-16. */
export function isSrgbProfile(profile: Buffer): boolean {
  return profile.toString('latin1').replaceAll('\0', '').includes('sRGB');
}
