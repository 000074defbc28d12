// Near the camera there is a vertex for each point of the land's maps, and on open water they hardly
// vary. There, pixels needn't read them.
#if !defined FINE && (defined NEAR || (defined WATER && !defined LAND))
#define MAPS_AT_CORNERS
#endif
